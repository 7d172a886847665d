package io.sluice.internal.training;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.data.PackedRows;
import io.sluice.internal.spill.Bucket;
import io.sluice.internal.spill.Buckets;
import io.sluice.internal.spill.Spill;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the rows by a {@linkplain RowNumbers random number} each. They are dealt into buckets by its leading bits, and
 * each bucket is sorted in memory. So the order follows from the seed and the count of rows alone.
 */
public final class Shuffle {
    /** What sorting takes for a row, beside two copies of it. */
    private static final int SORT_BYTES_PER_ROW = 40;

    private static final long LARGEST_BUCKET = 256 << 20;

    /** A bucket that fits in memory, and how many leading bits its keys share. */
    private record Sortable(Bucket bucket, int sharedBits) {
        long memoryBytes() {
            return bucket.bytes() + SORT_BYTES_PER_ROW * bucket.count();
        }
    }

    private final Spill spill;
    private final Workers workers;
    private Schema schema = Schema.of();

    private Shuffle(Spill spill, Workers workers) {
        this.spill = spill;
        this.workers = workers;
    }

    /** Shuffles blocks of one schema, into blocks of at most so many rows. */
    public static Iterator<Block> of(Iterator<Block> blocks, long seed, int batchSize, Spill spill, Workers workers) {
        return Rebatching.later(() -> new Shuffle(spill, workers).run(blocks, seed, batchSize));
    }

    private Iterator<Block> run(Iterator<Block> blocks, long seed, int batchSize) {
        Buckets buckets = deal(blocks, new RowNumbers(seed, "shuffle"));
        Iterator<PackedRows> sorted = new Ahead<>(
                sortables(buckets),
                Sortable::memoryBytes,
                each -> BucketSort.sort(each.bucket(), each.sharedBits()),
                workers);
        return new Ahead<>(
                new Cutter(sorted, Rebatching.pieceBytes(schema), batchSize),
                rows -> rows.start(rows.count()),
                rows -> rows.unpack(schema),
                workers);
    }

    private Buckets deal(Iterator<Block> blocks, RowNumbers numbers) {
        Iterator<Block> pieces = Iterators.transform(Rebatching.inPieces(blocks), piece -> {
            schema = piece.schema();
            return piece;
        });
        Buckets buckets = new Buckets(spill);
        long first = 0;
        for (Iterator<PackedRows> packed = new Ahead<>(pieces, Block::byteSize, PackedRows::of, workers);
                packed.hasNext(); ) {
            PackedRows rows = packed.next();
            for (int row = 0; row < rows.count(); row++) {
                buckets.visit(numbers.of(first + row), rows.bytes(), rows.start(row), rows.length(row));
            }
            first += rows.count();
        }
        return buckets;
    }

    private Iterator<Sortable> sortables(Buckets buckets) {
        return Iterators.concat(Iterators.transform(buckets.filled().iterator(), bucket -> {
            Sortable whole = new Sortable(bucket, buckets.sharedBits());
            if (whole.memoryBytes() <= Math.min(LARGEST_BUCKET, spill.budget() / 8)
                    || bucket.count() == 1
                    || !buckets.canSubdivide()) {
                return List.of(whole).iterator();
            }
            Buckets finer = buckets.subdivision();
            bucket.drain(finer);
            return sortables(finer);
        }));
    }

    /** Cuts rows into blocks by their own sizes, wherever the buckets ended. */
    private static final class Cutter extends AbstractIterator<PackedRows> {
        private final Iterator<PackedRows> sorted;
        private final long mostBytes;
        private final int mostRows;
        private PackedRows current = new PackedRows(new byte[0], new int[1], 0);
        private int next;

        Cutter(Iterator<PackedRows> sorted, long mostBytes, int mostRows) {
            this.sorted = sorted;
            this.mostBytes = mostBytes;
            this.mostRows = mostRows;
        }

        @Override
        protected @Nullable PackedRows computeNext() {
            ByteSink bytes = new ByteSink(0);
            int[] starts = new int[1];
            int rows = 0;
            while (rows < mostRows && bytes.size() < mostBytes && (next < current.count() || sorted.hasNext())) {
                if (next == current.count()) {
                    current = sorted.next();
                    next = 0;
                }
                int first = next;
                int shift = bytes.size() - current.start(first);
                while (next < current.count()
                        && rows + next - first < mostRows
                        && current.start(next) + shift < mostBytes) {
                    next++;
                }
                starts = Arrays.copyOf(starts, rows + next - first + 1);
                for (int row = first; row < next; row++) {
                    starts[++rows] = current.start(row + 1) + shift;
                }
                bytes.put(current.bytes(), current.start(first), current.start(next) - current.start(first));
            }
            return rows == 0 ? endOfData() : new PackedRows(bytes.array(), starts, rows);
        }
    }
}
