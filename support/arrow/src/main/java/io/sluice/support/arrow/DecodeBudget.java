package io.sluice.support.arrow;

import com.google.common.math.LongMath;
import io.sluice.spi.Limits;

/** Bounds the memory of one block, since a few bytes of runs, views or indexes can stand for any number of values. */
final class DecodeBudget {
    private static final int MOST_BLOCK_BYTES = 64 << 20;

    /** The rows take too much together, and should be decoded again in smaller runs. */
    static final class TooManyRows extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooManyRows() {
            super(null, null, false, false);
        }
    }

    private final Limits limits;
    private final boolean mayShrink;
    private final String what;
    private long ofBlock;
    private long ofColumn;

    /** If it may not shrink, each column is held to the limit on a cell, and named as {@code what} in that error. */
    DecodeBudget(Limits limits, boolean mayShrink, String what) {
        this.limits = limits;
        this.mayShrink = mayShrink;
        this.what = what;
    }

    void startColumn() {
        ofColumn = 0;
    }

    /** Called before so many values are allocated. Afterwards their size is known to fit an array. */
    void spend(long count, int width) {
        long bytes = LongMath.saturatedMultiply(count, width);
        ofBlock = LongMath.saturatedAdd(ofBlock, bytes);
        ofColumn = LongMath.saturatedAdd(ofColumn, bytes);
        if (mayShrink && ofBlock > Math.min(MOST_BLOCK_BYTES, limits.cellBytes())) {
            throw new TooManyRows();
        }
        int unused = limits.checkCell(ofColumn, what);
    }
}
