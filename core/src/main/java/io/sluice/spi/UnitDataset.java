package io.sluice.spi;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.OptionalLong;

/**
 * One dataset whose rows come in numbered units, such as the episodes of LeRobot or the fragments of Lance. {@link
 * Source#ofDatasets} adds shards, splitting across cores, the union of several datasets, the path column and resume.
 *
 * <pre>{@code
 * record Takes(Location location, Schema schema, List<Location> files) implements UnitDataset {
 *     public long unitCount() { return files.size(); }
 *     public long bytes(long from, long to) { return (to - from) * TAKE_BYTES; }
 *     public BlockStream read(long from, long to) {
 *         return BlockStream.ofRows(from, to, TAKE_BYTES, (first, count) -> decode(first, count));
 *     }
 * }
 * }</pre>
 *
 * <p>It holds no open handle, and is called on many threads at once.
 */
public interface UnitDataset extends Serializable {
    /** Its folder. Messages and the path column name that, unless a block has a {@link Block#source()} of its own. */
    Location location();

    /** The columns of its blocks, without the path column. */
    Schema schema();

    long unitCount();

    /** Roughly the size of units [from, to). It reads nothing, and sizes the shards and the work of each thread. */
    long bytes(long from, long to);

    /**
     * The rows of units [from, to). This should be quick, and leave the reading to the stream. A stream that states no
     * {@link BlockStream#memoryBytes()} is charged twice its {@link #bytes}.
     */
    BlockStream read(long from, long to) throws IOException;

    /**
     * Text that changes when the dataset does, so that a write is not resumed on other data. Each write to a folder asks
     * for it, so it should be cheap. By default it covers the size and version of every file.
     */
    default String fingerprint() throws IOException {
        return location().fingerprint();
    }

    /** The number of rows, if metadata tells it. */
    default OptionalLong rowCount() {
        return OptionalLong.empty();
    }

    /** Shards start at multiples of this, as where a chunk holds so many units. */
    default long alignment() {
        return 1;
    }

    /** The units in a shard when the user sizes none, or 0 to go by their bytes. */
    default long unitsPerShard() {
        return 0;
    }

    /** The end of the units that one thread should read next: after {@code from}, and at most {@code limit}. By default about 4 MiB. */
    default long splitPoint(long from, long limit) {
        long fits = from + 1;
        for (long step = 1; step > 0; ) {
            if (step <= limit - fits && bytes(from, fits + step) <= 4 << 20) {
                fits += step;
                step *= 2;
            } else {
                step /= 2;
            }
        }
        return fits;
    }
}
