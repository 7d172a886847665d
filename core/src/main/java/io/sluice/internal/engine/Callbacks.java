package io.sluice.internal.engine;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.internal.data.RowBlocks;
import io.sluice.spi.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The steps that call user code. */
public final class Callbacks {
    private Callbacks() {}

    public static Step filter(Predicate<Row> test) {
        Step.BlockFunction keep = block -> block.take(
                Bits.of(block.rowCount(), row -> test.test(block.row(row))).setIndexes());
        return new Step.Callback("filter", isShard -> new BlockMapper(keep, true), false, true, List.of());
    }

    public static Step mapTable(UnaryOperator<Block> function) {
        return new Step.Callback("mapTable", isShard -> new BlockMapper(function, true), false, false, List.of());
    }

    public static Step map(Function<Row, ?> function, List<Field> dtypes) {
        Step.Starter merging =
                isShard -> new Merging(row -> Collections.singletonList(function.apply(row)), dtypes, isShard);
        return new Step.Callback("map", merging, true, false, dtypes);
    }

    public static Step mapAsync(Function<Row, ?> function, int maxInFlight, List<Field> dtypes) {
        return new Step.Callback(
                "mapAsync", isShard -> new AsyncMapping(function, maxInFlight, dtypes, isShard), true, false, dtypes);
    }

    public static Step flatMap(Function<Row, ? extends Iterable<?>> function, List<Field> dtypes) {
        return new Step.Callback("flatMap", isShard -> new Merging(function, dtypes, isShard), false, false, dtypes);
    }

    public static Step batchMap(Function<List<Row>, ? extends Iterable<?>> function, int size, List<Field> dtypes) {
        return new Step.Callback(
                "batchMap", isShard -> new Batching(function, size, dtypes, isShard), false, false, dtypes);
    }

    /** Makes blocks of what a function returns. */
    abstract static class Building implements Operator<Block, Block> {
        final RowBlocks builder;
        private final boolean isShard;

        Building(List<Field> dtypes, boolean isShard) {
            builder = new RowBlocks(dtypes);
            this.isShard = isShard;
        }

        @Override
        public boolean isOrdered() {
            return true;
        }

        /** A stated column may first come in the last row, or in another shard. */
        void checkDtypes(boolean hasEnded) {
            if ((hasEnded && !isShard) || builder.knowsAllColumns()) {
                builder.checkDtypes();
            }
        }
    }

    /** Merges what a function returns into the row that it was given. */
    private static final class Merging extends Building {
        private final Function<Row, ? extends Iterable<?>> function;

        Merging(Function<Row, ? extends Iterable<?>> function, List<Field> dtypes, boolean isShard) {
            super(dtypes, isShard);
            this.function = function;
        }

        @Override
        public void apply(Block block, Consumer<Block> output) {
            IntStream.Builder parents = IntStream.builder();
            for (int row = 0; row < block.rowCount(); row++) {
                for (Object one : function.apply(block.row(row))) {
                    builder.add(one);
                    parents.add(row);
                }
            }
            if (!builder.isEmpty()) {
                Block merged = builder.merge(block.take(parents.build().toArray()));
                checkDtypes(/* hasEnded= */ false);
                output.accept(merged.withSource(block.source()));
            }
        }

        @Override
        public Iterator<Block> finish() {
            checkDtypes(/* hasEnded= */ true);
            return Collections.emptyIterator();
        }
    }

    /** Regroups rows into lists of one size, across blocks. */
    private static final class Batching extends Building {
        private final Function<List<Row>, ? extends Iterable<?>> function;
        private final int size;
        private final List<Row> waiting = new ArrayList<>();
        private Schema input = Schema.of();

        Batching(Function<List<Row>, ? extends Iterable<?>> function, int size, List<Field> dtypes, boolean isShard) {
            super(dtypes, isShard);
            this.function = function;
            this.size = size;
        }

        @Override
        public void apply(Block block, Consumer<Block> output) {
            input = block.schema();
            for (int row = 0; row < block.rowCount(); row++) {
                waiting.add(block.row(row));
                if (waiting.size() == size) {
                    call();
                }
            }
            built(/* hasEnded= */ false).forEach(output);
        }

        @Override
        public Iterator<Block> finish() {
            if (!waiting.isEmpty()) {
                call();
            }
            return built(/* hasEnded= */ true).iterator();
        }

        private void call() {
            function.apply(List.copyOf(waiting)).forEach(builder::add);
            waiting.clear();
        }

        private List<Block> built(boolean hasEnded) {
            List<Block> blocks = builder.isEmpty() ? List.of() : List.of(builder.build(input));
            checkDtypes(hasEnded);
            return blocks;
        }
    }
}
