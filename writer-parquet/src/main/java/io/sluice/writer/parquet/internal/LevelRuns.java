package io.sluice.writer.parquet.internal;

import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;

/**
 * Encodes one page's levels as they come, run by run. Short runs wait, to be bit-packed together.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#RLE">Run Length Encoding / Bit-Packing Hybrid</a>
 */
final class LevelRuns {
    /** A shorter run takes less room packed, and breaks up what the compressor could match. */
    static final int SHORTEST_RUN = 32;

    private final int width;
    private final ByteSink encoded = new ByteSink(0);
    private int[] waiting = new int[0];
    private int waitingCount;
    private int runLevel;
    private int runLength;

    LevelRuns(int highestLevel) {
        width = RleBitPackingHybridEncoder.widthOf(highestLevel);
    }

    void add(int level, int count) {
        if (level != runLevel && count > 0) {
            endRun();
            runLevel = level;
        }
        runLength += count;
    }

    int width() {
        return width;
    }

    /** Adds the first {@code count} levels of a pattern, with another in place of its very first. */
    void add(int firstLevel, LevelPattern pattern, int count) {
        add(firstLevel, 1);
        endRun();
        int at = 1;
        for (; at < count && (waitingCount & 7) != 0; at++) {
            add(pattern.levelAt(at), 1);
            endRun();
        }
        int eights = (count - at) / Byte.SIZE;
        if (eights > 0) {
            flushWaiting();
            pattern.putPacked(at, eights, encoded);
        }
        for (at += eights * Byte.SIZE; at < count; at++) {
            add(pattern.levelAt(at), 1);
        }
    }

    private void endRun() {
        // Packed values come in eights, so a long run first fills up the last of them.
        int packed = runLength < SHORTEST_RUN ? runLength : -waitingCount & 7;
        if (waitingCount + packed + 8 > waiting.length) {
            waiting = Arrays.copyOf(waiting, 2 * (waitingCount + packed + 8));
        }
        Arrays.fill(waiting, waitingCount, waitingCount + packed, runLevel);
        waitingCount += packed;
        if (packed < runLength) {
            flushWaiting();
            RleBitPackingHybridEncoder.putRun(runLevel, runLength - packed, width, encoded);
        }
        runLength = 0;
    }

    private void flushWaiting() {
        RleBitPackingHybridEncoder.putPacked(waiting, 0, waitingCount, width, encoded);
        waitingCount = 0;
    }

    /** Writes the levels after their length, unless there is only one level, and starts afresh. */
    void drainTo(ByteSink page) {
        endRun();
        flushWaiting();
        if (width > 0) {
            page.putInt(encoded.size());
            page.put(encoded.array(), 0, encoded.size());
        }
        encoded.resize(0);
    }
}
