package io.sluice.internal.datasets;

import io.sluice.spi.BadRow;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import io.sluice.spi.Workers;
import java.util.function.IntToLongFunction;

/** A context that passes everything on, for wrappers that change one thing. */
public class ForwardingContext implements ReadContext {
    private final ReadContext outer;

    protected ForwardingContext(ReadContext outer) {
        this.outer = outer;
    }

    @Override
    public int rowsWanted() {
        return outer.rowsWanted();
    }

    @Override
    public Workers workers() {
        return outer.workers();
    }

    @Override
    public void warn(String message) {
        outer.warn(message);
    }

    @Override
    public void reject(BadRow row) {
        outer.reject(row);
    }

    @Override
    public void skip(BadRow row) {
        outer.skip(row);
    }

    @Override
    public void observe(Shape evidence) {
        outer.observe(evidence);
    }

    @Override
    public void locate(int rowCount, IntToLongFunction lineOfRow) {
        outer.locate(rowCount, lineOfRow);
    }
}
