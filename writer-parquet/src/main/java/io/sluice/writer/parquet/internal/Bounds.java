package io.sluice.writer.parquet.internal;

import io.sluice.data.Kind;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.parquet.Annotations;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.BoundaryOrder;
import shaded.sluice.parquet.format.ColumnIndex;
import shaded.sluice.parquet.format.Statistics;

/**
 * Makes a leaf's statistics and page index from the ranges of its pages.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/PageIndex.md">Page Index</a>
 */
final class Bounds {
    private static final int LONGEST_CUT = 64;

    /** A bound that could not be cut is left out if it is longer. */
    private static final int LONGEST_KEPT = 2_048;

    private final Kind kind;
    private final int width;
    private final boolean hasOrder;

    Bounds(StoredSchema.Leaf leaf) {
        kind = leaf.type().kind();
        hasOrder = Annotations.hasOrder(leaf.element());
        width = switch (leaf.element().getType()) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            default -> kind == Kind.FLOAT16 ? Short.BYTES : 0;
        };
    }

    Statistics statisticsOf(List<EncodedChunk.Page> pages) {
        byte[] min = null;
        byte[] max = null;
        long nulls = 0;
        long nans = 0;
        for (EncodedChunk.Page page : pages) {
            Range range = page.range();
            nulls += page.nulls();
            nans += range.nans();
            min = min == null || (range.min() != null && compare(range.min(), min) < 0) ? range.min() : min;
            max = max == null || (range.max() != null && compare(range.max(), max) > 0) ? range.max() : max;
        }
        Statistics statistics = new Statistics().setNull_count(nulls);
        if (kind.isFloat()) {
            statistics.setNan_count(nans);
        }
        // Engines that sort NaN above all numbers would skip it for lying outside any bounds.
        if (nans > 0 || !hasOrder || min == null || max == null || above(max).length > LONGEST_KEPT) {
            return statistics;
        }
        if (width >= Integer.BYTES && !kind.isUnsigned()) {
            // Old readers know only these, which are compared as signed.
            statistics.setMin(min).setMax(max);
        }
        return statistics
                .setMin_value(below(min))
                .setIs_min_value_exact(!isCut(min))
                .setMax_value(above(max))
                .setIs_max_value_exact(!isCut(max));
    }

    /** Null if a page has a NaN, which no bound covers and which readers of the index would lose, or if values have no order. */
    @Nullable
    ColumnIndex indexOf(List<EncodedChunk.Page> pages) {
        ColumnIndex index = new ColumnIndex();
        boolean rises = true;
        boolean falls = true;
        byte[][] last = null;
        for (EncodedChunk.Page page : pages) {
            Range range = page.range();
            byte[] min = range.min() == null ? new byte[0] : below(range.min());
            byte[] max = range.max() == null ? new byte[0] : above(range.max());
            if (range.nans() > 0 || !hasOrder || max.length > LONGEST_KEPT) {
                return null;
            }
            index.addToNull_pages(range.min() == null);
            index.addToMin_values(ByteBuffer.wrap(min));
            index.addToMax_values(ByteBuffer.wrap(max));
            index.addToNull_counts(page.nulls());
            if (range.min() != null) {
                rises &= last == null || (compare(last[0], min) <= 0 && compare(last[1], max) <= 0);
                falls &= last == null || (compare(last[0], min) >= 0 && compare(last[1], max) >= 0);
                last = new byte[][] {min, max};
            }
        }
        return index.setBoundary_order(
                rises ? BoundaryOrder.ASCENDING : falls ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED);
    }

    private int compare(byte[] first, byte[] second) {
        if (width > 0) {
            return Long.compare(rankOf(first), rankOf(second));
        }
        return kind == Kind.DECIMAL
                ? new BigInteger(first).compareTo(new BigInteger(second))
                : Arrays.compareUnsigned(first, second);
    }

    /** A signed number that orders as a stored one does. */
    private long rankOf(byte[] value) {
        long bits = LittleEndian.getLongPadded(value, 0) << (Long.SIZE - Byte.SIZE * width);
        if (kind.isFloat()) {
            return bits ^ ((bits >> 63) >>> 1);
        }
        return kind.isUnsigned() ? bits ^ Long.MIN_VALUE : bits;
    }

    private boolean isCut(byte[] bound) {
        return bound.length > LONGEST_CUT && (kind == Kind.STRING || kind == Kind.BINARY);
    }

    private byte[] below(byte[] min) {
        if (!isCut(min)) {
            return min;
        }
        int end = LONGEST_CUT;
        while (kind == Kind.STRING && end > 0 && Utf8.isContinuation(min[end])) {
            end--;
        }
        return Arrays.copyOf(min, end);
    }

    /** The start of a long value, with its last byte that can be raised raised. Text stays valid. */
    private byte[] above(byte[] max) {
        if (!isCut(max)) {
            return max;
        }
        byte[] start = below(max);
        for (int end = start.length; end > 0; end--) {
            byte[] raised = Arrays.copyOf(start, end);
            raised[end - 1]++;
            if (raised[end - 1] != 0 && (kind == Kind.BINARY || Utf8.firstInvalid(raised, 0, end) < 0)) {
                return raised;
            }
        }
        return max;
    }
}
