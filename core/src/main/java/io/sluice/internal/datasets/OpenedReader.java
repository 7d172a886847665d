package io.sluice.internal.datasets;

import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.Source;

/** Serves a source that the caller opened. */
record OpenedReader(Source source) implements Reader {
    @Override
    public String name() {
        return "source";
    }

    @Override
    public Source open(ReadRequest request) {
        return source;
    }
}
