package io.sluice.reader.parquet.internal;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.spi.Limits;
import io.sluice.support.parquet.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values of one stored width.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#PLAIN">Plain</a>
 */
final class FixedValues extends Values {
    private final Node leaf;
    private final int width;
    private final Limits limits;
    private final int leafCount;

    private @Nullable FixedDictionary dictionary;
    private byte[] data = new byte[0];
    private int expectedBytes;
    private int count;

    FixedValues(Node leaf, int width, Limits limits, int leafCount) {
        this.leafCount = leafCount;
        this.leaf = leaf;
        this.width = width;
        this.limits = limits;
    }

    @Override
    void begin(int slots) {
        expectedBytes = limits.checkCell((long) slots * width, "a column of one block");
        data = Pages.NO_BYTES;
        count = 0;
    }

    private void reserve(long values) {
        if (values * width > data.length) {
            int needed = limits.checkCell(values * width, "a column of one block");
            int ample = (int) Math.max(expectedBytes, Math.min(limits.cellBytes(), data.length * 3L / 2));
            data = count == 0 ? new byte[Math.max(needed, ample)] : Arrays.copyOf(data, Math.max(needed, ample));
        }
    }

    @Override
    void setDictionary(PageBuffer page, int entries) {
        release();
        dictionary = FixedDictionary.of(leaf, width, page, entries, leafCount);
    }

    @Override
    boolean keepsDictionaryPage() {
        return dictionary != null && dictionary.keepsPage();
    }

    @Override
    void release() {
        if (dictionary != null) {
            dictionary.release();
            dictionary = null;
        }
    }

    @Override
    void addPlain(PageBuffer page, int more) {
        int start = page.take((long) more * width);
        if (count == 0 && more * width >= expectedBytes) {
            // A copy is the one new array that the JVM does not zero first.
            data = Arrays.copyOfRange(page.data, start, page.position);
        } else {
            reserve((long) count + more);
            System.arraycopy(page.data, start, data, count * width, more * width);
        }
        Conversions.inPlace(leaf, width, data, count * width, more);
        count += more;
    }

    @Override
    void addIndexed(RleBitPackingHybridDecoder decoder, int more) {
        if (dictionary == null) {
            throw noDictionary();
        }
        reserve((long) count + more);
        dictionary.lookUp(decoder, data, count, more);
        count += more;
    }

    @Override
    Column finish(int slots, @Nullable Bits validity) {
        reserve(slots);
        if (isMostlyEmpty(data.length, slots * width)) {
            data = Arrays.copyOf(data, slots * width);
        }
        if (validity != null) {
            spread(slots, validity);
        }
        return Conversions.fromFixed(leaf, data, width, slots, validity);
    }

    /** Moves runs of values to their slots, last first, and zeroes the rest. */
    private void spread(int slots, Bits validity) {
        int left = count;
        int end = slots;
        while (left < end) {
            int valuesStart = runStart(validity, end, true);
            left -= end - valuesStart;
            System.arraycopy(data, left * width, data, valuesStart * width, (end - valuesStart) * width);
            end = runStart(validity, valuesStart, false);
            Arrays.fill(data, end * width, valuesStart * width, (byte) 0);
        }
    }
}
