package io.sluice.internal.datasets;

import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import java.io.IOException;

/** Gathers what a stream says of its types, on the calling thread. The read that follows gives the warnings. */
final class EvidenceContext extends ForwardingContext {
    private final boolean skipsBadRows;
    private Shape seen;

    EvidenceContext(Shape empty, boolean skipsBadRows) {
        super(ReadContext.standalone());
        seen = empty;
        this.skipsBadRows = skipsBadRows;
    }

    Shape of(BlockStream stream) throws IOException {
        try (stream) {
            while (stream.next(this) != null) {
                // Only the evidence matters.
            }
        }
        return seen;
    }

    @Override
    public void observe(Shape evidence) {
        seen = seen.merge(evidence);
    }

    @Override
    public void reject(BadRow row) {
        if (!skipsBadRows) {
            super.reject(row);
        }
    }

    @Override
    public void skip(BadRow row) {}

    @Override
    public void warn(String message) {}
}
