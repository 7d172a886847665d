package io.sluice.internal.training;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.data.Concatenation;
import io.sluice.internal.data.Conform;
import io.sluice.internal.data.Widening;
import io.sluice.internal.spill.BlockQueue;
import io.sluice.internal.spill.Spill;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts and joins blocks. No cut depends on the heap or the threads. */
public final class Rebatching {
    /** Rows of this size are packed and unpacked within the processor's cache, and make no array humongous to G1. */
    private static final int PIECE_BYTES = 400 << 10;

    /** In a wide table, less for a column would not repay its objects. */
    private static final int BYTES_PER_COLUMN = 4 << 10;

    private Rebatching() {}

    static long pieceBytes(Schema schema) {
        return Math.max(PIECE_BYTES, (long) BYTES_PER_COLUMN * schema.size());
    }

    /** Slices of about {@link #pieceBytes}. */
    static Iterator<Block> inPieces(Iterator<Block> blocks) {
        return Iterators.concat(Iterators.transform(blocks, block -> {
            long pieces = 1 + block.byteSize() / pieceBytes(block.schema());
            return slices(block, (int) ((block.rowCount() + pieces - 1) / pieces));
        }));
    }

    /** Slices of at most so many rows. */
    public static Iterator<Block> atMost(Iterator<Block> blocks, int rows) {
        return Iterators.concat(Iterators.transform(blocks, block -> slices(block, rows)));
    }

    private static Iterator<Block> slices(Block block, int rows) {
        return IntStream.iterate(0, from -> from < block.rowCount(), from -> from + rows)
                .mapToObj(from -> block.slice(from, Math.min(block.rowCount(), from + rows)))
                .iterator();
    }

    /** Blocks of exactly so many rows, but for the last. */
    public static Iterator<Block> exactly(Iterator<Block> blocks, int rows) {
        return new AbstractIterator<>() {
            private @Nullable Block rest;

            @Override
            protected @Nullable Block computeNext() {
                List<Block> parts = new ArrayList<>();
                for (int missing = rows; missing > 0 && (rest != null || blocks.hasNext()); ) {
                    Block block = rest == null ? blocks.next() : rest;
                    int taken = Math.min(missing, block.rowCount());
                    parts.add(block.slice(0, taken));
                    rest = taken == block.rowCount() ? null : block.slice(taken, block.rowCount());
                    missing -= taken;
                }
                return parts.isEmpty() ? endOfData() : Concatenation.of(parts);
            }
        };
    }

    /** The same blocks, in the types that hold them all. All are read before the first is given. */
    public static Iterator<Block> withOneSchema(Iterator<Block> blocks, Spill spill) {
        return later(() -> {
            BlockQueue waiting = new BlockQueue(spill);
            Schema united = null;
            while (blocks.hasNext()) {
                Block block = blocks.next();
                united = united == null
                        ? block.schema()
                        : united.withFields(
                                Widening.unite(united.fields(), block.schema().fields()));
                waiting.add(block);
            }
            Schema schema = requireNonNullElse(united, Schema.of());
            return Iterators.transform(waiting, block -> Conform.to(schema, block, Map.of()));
        });
    }

    /** Blocks whose work starts only when the first is asked for. */
    public static Iterator<Block> later(Supplier<Iterator<Block>> start) {
        return Iterators.concat(Iterators.transform(List.of(start).iterator(), Supplier::get));
    }
}
