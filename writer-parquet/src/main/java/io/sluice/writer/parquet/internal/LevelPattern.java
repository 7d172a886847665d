package io.sluice.writer.parquet.internal;

import com.google.common.math.IntMath;
import io.sluice.support.bytes.ByteSink;
import java.math.RoundingMode;
import java.util.Arrays;

/**
 * The repetition levels of tensors of one shape, laid end to end. They repeat, so they are packed once and then copied.
 * Not thread-safe.
 */
final class LevelPattern {
    /** A packed run is copied in pieces of at least this many levels. */
    private static final int SHORTEST_TABLE = 1 << 14;

    /** How many values lie in one list at each depth, outermost first. */
    private final int[] sizes;

    private final int outerLevel;
    private final int width;
    private final int tableLevels;
    /** Packing goes by eights, so there is a table for each place among eight at which it may start. */
    private final byte[][] tables = new byte[Byte.SIZE + 1][];

    /**
     * Describes tensors.
     *
     * @param outerLevel the level at which one tensor follows another
     */
    LevelPattern(int[] shape, int outerLevel, int width) {
        this.outerLevel = outerLevel;
        this.width = width;
        sizes = shape.clone();
        for (int depth = sizes.length - 2; depth >= 0; depth--) {
            sizes[depth] *= sizes[depth + 1];
        }
        int period = sizes[0] * (Byte.SIZE / IntMath.gcd(sizes[0], Byte.SIZE));
        tableLevels = period * IntMath.divide(SHORTEST_TABLE, period, RoundingMode.UP);
    }

    int tensorSize() {
        return sizes[0];
    }

    int levelAt(int index) {
        int depth = 0;
        while (depth < sizes.length && index % sizes[depth] != 0) {
            depth++;
        }
        return outerLevel + depth;
    }

    /** Writes some eights of levels as packed runs, from an index of 1 to 8 on. */
    void putPacked(int start, int eights, ByteSink out) {
        if (tables[start] == null) {
            int[] levels = new int[tableLevels];
            Arrays.setAll(levels, index -> levelAt(start + index));
            ByteSink packed = new ByteSink(0);
            RleBitPackingHybridEncoder.putPacked(levels, 0, tableLevels, width, packed);
            tables[start] =
                    Arrays.copyOfRange(packed.array(), packed.size() - tableLevels / Byte.SIZE * width, packed.size());
        }
        int rest = eights;
        while (rest > 0) {
            int taken = Math.min(rest, tableLevels / Byte.SIZE);
            RleBitPackingHybridEncoder.putPackedHeader(taken, out);
            out.put(tables[start], 0, taken * width);
            rest -= taken;
        }
    }
}
