package io.sluice.internal.engine;

import io.sluice.Progress;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.internal.datasets.Meter;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Shape;
import io.sluice.spi.Workers;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One trip through a stream: its threads, its progress, and the evidence that its blocks gave. */
final class Reading implements Blocks, AutoCloseable {
    private final WorkerPool pool;
    private final OrderedRun run;
    private @Nullable Shape seen;

    Reading(
            Recipe recipe,
            Settings settings,
            Progress.Phase phase,
            Function<Meter, BlockStream> open,
            Consumer<Batch> listener) {
        Meter meter = new Meter();
        boolean skipsBadRows = settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
        pool = recipe.newPool();
        run = new OrderedRun(
                open.apply(meter), pool, settings.get(ReadOptions.BATCH_SIZE).intValue(), skipsBadRows, batch -> {
                    Shape evidence = batch.evidence();
                    if (evidence != null) {
                        seen = seen == null ? evidence : seen.merge(evidence);
                    }
                    listener.accept(batch);
                    recipe.listener().progress(meter.progress(phase));
                });
    }

    Workers workers() {
        return pool;
    }

    Optional<Shape> seen() {
        return Optional.ofNullable(seen);
    }

    @Override
    public @Nullable Block next() {
        return run.next();
    }

    void drain() {
        while (next() != null) {
            // Only the evidence matters.
        }
    }

    @Override
    public void close() {
        run.close();
    }
}
