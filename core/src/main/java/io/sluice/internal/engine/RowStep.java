package io.sluice.internal.engine;

import com.google.common.collect.Sets;
import io.sluice.data.Block;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.internal.spill.Spill;
import io.sluice.internal.training.Distinct;
import io.sluice.internal.training.Picking;
import io.sluice.internal.training.Rebatching;
import io.sluice.internal.training.Shuffle;
import io.sluice.spi.Workers;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step that picks, orders or regroups rows by their place among all the others. It pulls its input, on the thread that
 * runs the pipeline, and so may leave it early or hold it back.
 */
public sealed interface RowStep extends Step
        permits RowStep.Range,
                RowStep.Sample,
                RowStep.SampleRows,
                RowStep.Shuffled,
                RowStep.Firsts,
                RowStep.Slices,
                RowStep.Batches,
                Concat {
    /** What a run lends to one step. */
    interface Context {
        Workers workers();

        int batchSize();

        /** Room for rows that wait, which goes when the run ends. */
        Spill newSpill();

        /** The input in one schema, though a callback before the step may widen it from block to block. */
        Iterator<Block> withOneSchema(Iterator<Block> input);
    }

    /** Its output, which has no empty block. Nothing is read until that is. */
    Iterator<Block> over(Iterator<Block> input, Context run);

    /** Whether it gives the right rows on each shard alone. */
    default boolean worksOnShards() {
        return false;
    }

    /** The columns of its input that it reads itself; null for all. */
    default @Nullable List<String> uses() {
        return List.of();
    }

    @Override
    default @Nullable Set<String> needs(@Nullable Set<String> wanted) {
        List<String> own = uses();
        return wanted == null || own == null ? null : Set.copyOf(Sets.union(wanted, Set.copyOf(own)));
    }

    @Override
    default boolean keepsRows() {
        return false;
    }

    @Override
    default RecordDtypes inputDtypes(RecordDtypes wanted) {
        return wanted;
    }

    /** Rows [from, to). */
    record Range(long from, long to) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return Picking.range(input, from, to);
        }

        @Override
        public String describe() {
            return to == Long.MAX_VALUE ? "skip " + from : "limit " + to;
        }
    }

    record Sample(double fraction, long seed) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return Picking.fraction(input, fraction, seed);
        }

        @Override
        public String describe() {
            return "sample " + fraction + " with seed " + seed;
        }
    }

    record SampleRows(long rows, long seed) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return Picking.count(input, rows, seed, run.newSpill());
        }

        @Override
        public String describe() {
            return "sampleRows " + rows + " with seed " + seed;
        }
    }

    record Shuffled(long seed) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return Shuffle.of(run.withOneSchema(input), seed, run.batchSize(), run.newSpill(), run.workers());
        }

        @Override
        public String describe() {
            return "shuffle with seed " + seed;
        }
    }

    /** The first row for each value of some columns, or of all if there are none. */
    record Firsts(List<String> columns) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return new Distinct(run.withOneSchema(input), columns, run.newSpill(), run.workers());
        }

        @Override
        public @Nullable List<String> uses() {
            return columns.isEmpty() ? null : columns;
        }

        /** Parsed as a record's narrower types, rows that differ could become equal. */
        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return columns.isEmpty() ? wanted.testingAll() : wanted.testing(Set.copyOf(columns));
        }

        @Override
        public String describe() {
            return columns.isEmpty() ? "distinct" : "distinctBy " + String.join(", ", columns);
        }
    }

    /** Blocks of at most so many rows. */
    record Slices(int rows) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return Rebatching.atMost(input, rows);
        }

        @Override
        public boolean worksOnShards() {
            return true;
        }

        @Override
        public boolean keepsRows() {
            return true;
        }

        @Override
        public String describe() {
            return "in blocks of up to " + rows + " rows";
        }
    }

    /** Blocks of exactly so many rows, but for the last. */
    record Batches(int rows) implements RowStep {
        @Override
        public Iterator<Block> over(Iterator<Block> input, Context run) {
            return Rebatching.exactly(input, rows);
        }

        @Override
        public boolean keepsRows() {
            return true;
        }

        @Override
        public String describe() {
            return "in batches of " + rows + " rows";
        }
    }
}
