package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Booleans, which stay bits from the page to the column.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#PLAIN">Plain</a>
 */
final class BooleanValues extends Values {
    private long[] words = new long[0];
    private int count;

    @Override
    void begin(int slots) {
        words = new long[Bits.wordCount(slots)];
        count = 0;
    }

    void add(RleBitPackingHybridDecoder bits, int more) {
        int needed = Bits.wordCount(Math.addExact(count, more));
        words = needed <= words.length ? words : Arrays.copyOf(words, Math.max(needed, 2 * words.length));
        bits.readBits(words, count, more);
        count += more;
    }

    @Override
    void setDictionary(PageBuffer page, int entries) {
        throw notBits();
    }

    @Override
    void addPlain(PageBuffer page, int more) {
        throw notBits();
    }

    @Override
    void addIndexed(RleBitPackingHybridDecoder indexes, int more) {
        throw notBits();
    }

    private static DataException notBits() {
        return new DataException("booleans are supported only in the PLAIN and RLE encodings; write the file again");
    }

    @Override
    Column finish(int slots, @Nullable Bits validity) {
        if (validity == null) {
            return new BooleanColumn(null, Bits.wrap(words, slots));
        }
        long[] spread = new long[Bits.wordCount(slots)];
        int next = 0;
        for (int index = 0; index < spread.length; index++) {
            for (long valid = validity.word(index); valid != 0; valid &= valid - 1, next++) {
                spread[index] |= Long.lowestOneBit(valid) & -(words[next >>> 6] >>> next & 1);
            }
        }
        return new BooleanColumn(validity, Bits.wrap(spread, slots));
    }
}
