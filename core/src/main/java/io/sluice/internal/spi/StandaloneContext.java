package io.sluice.internal.spi;

import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.spi.BadRow;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import io.sluice.spi.Workers;

/** The context of a shard that is read outside a pipeline. */
public final class StandaloneContext implements ReadContext {
    private final Workers workers = Workers.inline();
    private final RunListener log = new RunListener() {};

    @Override
    public int rowsWanted() {
        return ReadOptions.BATCH_SIZE.defaultValue().orElseThrow().intValue();
    }

    @Override
    public Workers workers() {
        return workers;
    }

    @Override
    public void warn(String message) {
        log.warning(message);
    }

    @Override
    public void reject(BadRow row) {
        throw row.toException();
    }

    @Override
    public void skip(BadRow row) {
        warn("skipped a record of " + row.file() + ": " + row.reason());
    }

    @Override
    public void observe(Shape evidence) {}
}
