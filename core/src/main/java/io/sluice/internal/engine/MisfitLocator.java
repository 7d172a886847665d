package io.sluice.internal.engine;

import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.data.Block;
import io.sluice.internal.datasets.ForwardingContext;
import io.sluice.internal.datasets.ScannedSource;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shard;
import java.io.IOException;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the line of a row that fits no record, by reading again: blocks carry no lines, which would slow every run. */
final class MisfitLocator {
    private static final int BLOCK_ROWS = 4096;

    private final Execution execution;
    private final List<ColumnStep> steps;
    private final Class<?> recordClass;

    MisfitLocator(Execution execution, List<ColumnStep> steps, Class<?> recordClass) {
        this.execution = execution;
        this.steps = steps;
        this.recordClass = recordClass;
    }

    /** The failure with its file and line, or as it is if no row of the input fails that way. */
    DataException locate(DataException failure) {
        try {
            ScannedSource scanned = execution.settledSource();
            for (Shard shard : scanned.source().plan()) {
                DataException located = search(scanned, shard, failure.problem());
                if (located != null) {
                    return located;
                }
            }
        } catch (IOException | SluiceException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    private @Nullable DataException search(ScannedSource scanned, Shard shard, String problem) throws IOException {
        // Under a cap, the types need not fit the rows past it.
        Lines context = new Lines(scanned.scan().isCapped() ? 1 : BLOCK_ROWS);
        try (BlockStream stream = scanned.source().read(shard)) {
            for (Block block = stream.next(context); block != null; block = stream.next(context)) {
                boolean isSuspect = failureOf(scanned, block) != null;
                for (int row = 0; isSuspect && row < block.rowCount(); row++) {
                    DataException failure = failureOf(scanned, block.slice(row, row + 1));
                    if (failure != null && failure.problem().equals(problem)) {
                        return (row < context.lines.length ? failure.at("line " + context.lines[row]) : failure)
                                .at(block.source());
                    }
                }
            }
        }
        return null;
    }

    private @Nullable DataException failureOf(ScannedSource scanned, Block stored) {
        try {
            Block block = scanned.scan().apply(stored);
            for (ColumnStep step : steps) {
                block = step.apply(block);
            }
            Block unnamed = block.withSource("");
            IntStream.range(0, block.rowCount()).forEach(row -> unnamed.row(row).as(recordClass));
            return null;
        } catch (DataException e) {
            return e;
        }
    }

    /** Keeps the lines of the last block. What the run has reported already is passed over. */
    private static final class Lines extends ForwardingContext {
        private final int rows;
        private long[] lines = new long[0];

        Lines(int rows) {
            super(ReadContext.standalone());
            this.rows = rows;
        }

        @Override
        public int rowsWanted() {
            return rows;
        }

        @Override
        public void locate(int rowCount, IntToLongFunction lineOfRow) {
            lines = IntStream.range(0, rowCount).mapToLong(lineOfRow).toArray();
        }

        @Override
        public void warn(String message) {}

        @Override
        public void reject(BadRow row) {}

        @Override
        public void skip(BadRow row) {}
    }
}
