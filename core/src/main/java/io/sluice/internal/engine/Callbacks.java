package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.internal.data.RowBlocks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps that call user code. */
public final class Callbacks {
    private Callbacks() {}

    static Blocks mapped(Blocks upstream, UnaryOperator<Block> function) {
        return () -> {
            for (Block block = upstream.next(); block != null; block = upstream.next()) {
                Block result = requireNonNull(function.apply(block), "the callback returned null");
                if (result.rowCount() > 0) {
                    return result.withSource(block.source());
                }
            }
            return null;
        };
    }

    public static Step filter(Predicate<Row> test) {
        Step.Operator<Block> keep = block -> block.take(
                Bits.of(block.rowCount(), row -> test.test(block.row(row))).setIndexes());
        return new Step.Callback("filter", (upstream, isShard) -> mapped(upstream, keep), false, true, List.of());
    }

    public static Step mapTable(UnaryOperator<Block> function) {
        return new Step.Callback(
                "mapTable", (upstream, isShard) -> mapped(upstream, function), false, false, List.of());
    }

    public static Step map(Function<Row, ?> function, List<Field> dtypes) {
        return new Step.Callback(
                "map",
                (upstream, isShard) ->
                        merging(upstream, row -> Collections.singletonList(function.apply(row)), dtypes, isShard),
                true,
                false,
                dtypes);
    }

    public static Step flatMap(Function<Row, ? extends Iterable<?>> function, List<Field> dtypes) {
        return new Step.Callback(
                "flatMap", (upstream, isShard) -> merging(upstream, function, dtypes, isShard), false, false, dtypes);
    }

    private static Blocks merging(
            Blocks upstream, Function<Row, ? extends Iterable<?>> function, List<Field> dtypes, boolean isShard) {
        RowBlocks builder = new RowBlocks(dtypes);
        Blocks merged = mapped(upstream, block -> {
            IntStream.Builder parents = IntStream.builder();
            for (int row = 0; row < block.rowCount(); row++) {
                for (Object one : function.apply(block.row(row))) {
                    builder.add(one);
                    parents.add(row);
                }
            }
            return builder.isEmpty()
                    ? block.slice(0, 0)
                    : builder.merge(block.take(parents.build().toArray()));
        });
        return checkingDtypes(merged, builder, isShard);
    }

    /** A stated column may first come in the last row, or in another shard. */
    private static Blocks checkingDtypes(Blocks blocks, RowBlocks builder, boolean isShard) {
        return () -> {
            Block block = blocks.next();
            if ((block == null && !isShard) || builder.knowsAllColumns()) {
                builder.checkDtypes();
            }
            return block;
        };
    }

    public static Step batchMap(Function<List<Row>, ? extends Iterable<?>> function, int size, List<Field> dtypes) {
        Step.Wrapper batching = (upstream, isShard) -> {
            RowBlocks builder = new RowBlocks(dtypes);
            return checkingDtypes(new Batches(upstream, function, size, builder), builder, isShard);
        };
        return new Step.Callback("batchMap", batching, false, false, dtypes);
    }

    /** Regroups rows into lists of one size, across blocks. */
    private static final class Batches implements Blocks {
        private final Blocks upstream;
        private final Function<List<Row>, ? extends Iterable<?>> function;
        private final int size;
        private final RowBlocks builder;
        private final List<Row> waiting = new ArrayList<>();
        private Schema input = Schema.of();
        private boolean ended;

        Batches(Blocks upstream, Function<List<Row>, ? extends Iterable<?>> function, int size, RowBlocks builder) {
            this.upstream = upstream;
            this.function = function;
            this.size = size;
            this.builder = builder;
        }

        @Override
        public @Nullable Block next() {
            while (builder.isEmpty() && !ended) {
                Block block = upstream.next();
                ended = block == null;
                input = block == null ? input : block.schema();
                for (int row = 0; block != null && row < block.rowCount(); row++) {
                    waiting.add(block.row(row));
                    if (waiting.size() == size) {
                        call();
                    }
                }
                if (ended && !waiting.isEmpty()) {
                    call();
                }
            }
            return builder.isEmpty() ? null : builder.build(input);
        }

        private void call() {
            function.apply(List.copyOf(waiting)).forEach(builder::add);
            waiting.clear();
        }
    }
}
