package io.sluice.internal.engine;

import io.sluice.data.Block;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.internal.data.Widening;
import io.sluice.internal.datasets.Misfit;
import io.sluice.spi.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt at a pipeline's output. */
public final class Pass implements Blocks, AutoCloseable {
    private final Reading reading;

    /** Null if every step runs where its block was decoded. */
    private final @Nullable LaterSteps later;

    private final Supplier<Schema> schema;
    private final BadRowLog badRows;
    private final Warnings warnings;
    private final Runnable confirmTypes;
    private final boolean isSettled;
    private boolean finished;

    /**
     * Takes over the reading and the log.
     *
     * @param confirmTypes throws a {@link Misfit} if the values read would have settled on other types
     */
    Pass(
            Reading reading,
            LaterSteps.@Nullable Plan steps,
            Supplier<Schema> schema,
            BadRowLog badRows,
            boolean isSettled,
            Warnings warnings,
            Runnable confirmTypes) {
        this.isSettled = isSettled;
        this.reading = reading;
        this.schema = schema;
        this.badRows = badRows;
        this.warnings = warnings;
        this.confirmTypes = confirmTypes;
        later = steps == null ? null : new LaterSteps(steps, reading);
    }

    /** The output's schema, as far as it is known without running a callback. */
    public Schema schema() {
        return schema.get();
    }

    public Workers workers() {
        return reading.workers();
    }

    @Override
    public @Nullable Block next() {
        if (later == null) {
            return reading.next();
        }
        return later.blocks().hasNext() ? later.blocks().next() : null;
    }

    public long count() {
        long rows = 0;
        for (Block block = next(); block != null; block = next()) {
            rows += block.rowCount();
        }
        return rows;
    }

    public List<Row> rows(int most) {
        if (later != null && most < Integer.MAX_VALUE) {
            later.runOnDemand();
        }
        List<Row> rows = new ArrayList<>();
        while (rows.size() < most) {
            Block block = next();
            if (block == null) {
                break;
            }
            for (int row = 0; row < block.rowCount() && rows.size() < most; row++) {
                rows.add(block.row(row));
            }
        }
        return Collections.unmodifiableList(rows);
    }

    public Schema unitedSchema() {
        Schema united = null;
        for (Block block = next(); block != null; block = next()) {
            united = unite(united, block);
        }
        return united == null ? schema() : united;
    }

    static Schema unite(@Nullable Schema earlier, Block block) {
        return earlier == null
                ? block.schema()
                : earlier.withFields(
                        Widening.unite(earlier.fields(), block.schema().fields()));
    }

    /** Makes this attempt the one that counts. */
    void finish() {
        if (!finished) {
            confirmTypes.run();
            finished = true;
            badRows.publish();
        }
    }

    @Override
    public void close() {
        try (badRows;
                later) {
            reading.close();
        }
        // A cursor that is left early has skipped records too. An attempt on a wrong guess is about to be repeated.
        if (finished || isSettled) {
            badRows.summary().ifPresent(warnings);
        }
    }
}
