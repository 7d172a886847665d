package io.sluice.support.text;

import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import io.sluice.spi.Workers;
import java.io.IOException;

/** Gathers evidence and ignores complaints, for a look at rows that are read again later, or may be cut. */
public final class QuietContext implements ReadContext {
    private Shape seen;

    public QuietContext(Shape empty) {
        seen = empty;
    }

    void drain(BlockStream stream) throws IOException {
        try (stream) {
            while (stream.next(this) != null) {
                // Only the evidence matters.
            }
        }
    }

    Shape seen() {
        return seen;
    }

    @Override
    public int rowsWanted() {
        return 1 << 16;
    }

    @Override
    public Workers workers() {
        return Workers.inline();
    }

    @Override
    public void warn(String message) {}

    @Override
    public void reject(BadRow row) {}

    @Override
    public void skip(BadRow row) {}

    @Override
    public void observe(Shape evidence) {
        seen = seen.merge(evidence);
    }
}
