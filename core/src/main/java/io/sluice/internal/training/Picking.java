package io.sluice.internal.training;

import com.google.common.collect.AbstractIterator;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.internal.spill.BlockQueue;
import io.sluice.internal.spill.Spill;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Keeps some rows by their places, in their order. */
public final class Picking {
    /** Is asked about every row, in order. */
    private interface RowTest {
        boolean keeps(long row);
    }

    private Picking() {}

    /** Rows [from, to). Nothing after them is asked for. */
    public static Iterator<Block> range(Iterator<Block> blocks, long from, long to) {
        return new AbstractIterator<>() {
            private long seen;

            @Override
            protected @Nullable Block computeNext() {
                while (seen < to && blocks.hasNext()) {
                    Block block = blocks.next();
                    long first = Math.max(0, from - seen);
                    long end = Math.min(block.rowCount(), to - seen);
                    seen += block.rowCount();
                    if (first < end) {
                        return block.slice((int) first, (int) end);
                    }
                }
                return endOfData();
            }
        };
    }

    /** Each row by itself, with a chance. */
    public static Iterator<Block> fraction(Iterator<Block> blocks, double chance, long seed) {
        RowNumbers numbers = new RowNumbers(seed, "sample");
        return keeping(blocks, row -> numbers.fractionOf(row) < chance);
    }

    /** Exactly so many rows, or all if there are fewer, by selection sampling (Knuth, TAOCP 3.4.2, algorithm S). */
    public static Iterator<Block> count(Iterator<Block> blocks, long wanted, long seed, Spill spill) {
        return Rebatching.later(() -> {
            BlockQueue waiting = new BlockQueue(spill);
            long rows = 0;
            while (blocks.hasNext()) {
                Block block = blocks.next();
                rows += block.rowCount();
                waiting.add(block);
            }
            long total = rows;
            RowNumbers numbers = new RowNumbers(seed, "sample");
            return keeping(waiting, new RowTest() {
                private long missing = wanted;

                @Override
                public boolean keeps(long row) {
                    boolean isKept = numbers.fractionOf(row) * (total - row) < missing;
                    missing -= isKept ? 1 : 0;
                    return isKept;
                }
            });
        });
    }

    private static Iterator<Block> keeping(Iterator<Block> blocks, RowTest test) {
        return new AbstractIterator<>() {
            private long seen;

            @Override
            protected @Nullable Block computeNext() {
                while (blocks.hasNext()) {
                    Block block = blocks.next();
                    Block kept = keep(block, Bits.of(block.rowCount(), row -> test.keeps(seen++)));
                    if (kept.rowCount() > 0) {
                        return kept;
                    }
                }
                return endOfData();
            }
        };
    }

    static Block keep(Block block, Bits rows) {
        return rows.count() == block.rowCount()
                ? block
                : block.take(rows.setIndexes()).withSource(block.source());
    }
}
