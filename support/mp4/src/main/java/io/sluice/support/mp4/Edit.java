package io.sluice.support.mp4;

import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.HALF_UP;

import com.google.common.math.BigIntegerMath;
import com.google.common.math.LongMath;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch [start, end) of a track that is shown, in the track's ticks (8.6.6).
 *
 * <p>See <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 8.6.6, Edit list box</a>.
 */
record Edit(long start, long end, long shownAt, boolean hasNormalRate) {
    /** What a track without edits shows. */
    static final Edit WHOLE = new Edit(0, Long.MAX_VALUE, 0, true);

    private static final long PAUSE = -1;
    private static final int NORMAL_RATE = 0x10000;

    /** The track's edits, but for those that only delay it. None means that all of it is shown. */
    static List<Edit> listOf(Box track, long movieTimescale, long trackTimescale) throws IOException {
        Box container = track.find("edts");
        Box list = container == null ? null : container.find("elst");
        if (list == null) {
            return List.of();
        }
        Fields fields = list.fields().versioned();
        List<Edit> edits = new ArrayList<>();
        long elapsed = 0;
        for (long left = fields.entryCount(2 * fields.timeBytes() + Integer.BYTES); left > 0; left--) {
            long length = fields.time();
            long start = fields.signedTime();
            int rate = fields.int32();
            if (length < 0 || start < PAUSE) {
                throw list.corrupt("has a negative time");
            }
            if (start != PAUSE) {
                // A writer that does not know the length yet leaves it 0.
                boolean isOpen = length == 0 && left == 1;
                long end =
                        isOpen ? Long.MAX_VALUE : Math.addExact(start, rescale(length, movieTimescale, trackTimescale));
                edits.add(new Edit(start, end, rescale(elapsed, movieTimescale, trackTimescale), rate == NORMAL_RATE));
            }
            elapsed = Math.addExact(elapsed, length);
        }
        return edits;
    }

    private static long rescale(long ticks, long from, long to) {
        BigInteger product = BigInteger.valueOf(ticks).multiply(BigInteger.valueOf(to));
        return BigIntegerMath.divide(product, BigInteger.valueOf(from), HALF_UP).longValueExact();
    }

    /** How many of some evenly spaced frames start in this stretch. */
    long countShown(long first, long step, long count) {
        return countBefore(end, first, step, count) - countBefore(start, first, step, count);
    }

    /** When the first of those is shown, counted from the movie's start. */
    long firstShown(long first, long step, long count) {
        return first + step * countBefore(start, first, step, count) - start + shownAt;
    }

    private static long countBefore(long limit, long first, long step, long count) {
        if (limit <= first) {
            return 0;
        }
        return step == 0
                ? count
                : Math.min(count, LongMath.divide(LongMath.saturatedSubtract(limit, first), step, CEILING));
    }
}
