package io.sluice.writer.parquet.internal;

import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;
import java.util.BitSet;
import shaded.sluice.parquet.format.Encoding;

/**
 * Booleans, a bit each.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#PLAIN">Plain</a>
 */
final class BooleanEncoder implements ValueEncoder {
    private final BitSet bits = new BitSet();
    private int count;

    @Override
    public void add(Column column, int from, int to) {
        Bits values = ((BooleanColumn) column).values();
        int start = from;
        while (start < to) {
            int end = values.runEnd(start, to);
            if (values.get(start)) {
                bits.set(count, count + end - start);
            }
            count += end - start;
            start = end;
        }
    }

    @Override
    public long pageBytes() {
        return count / Byte.SIZE;
    }

    @Override
    public Encoded endPage() {
        ByteSink page = new ByteSink(0);
        page.put(Arrays.copyOf(bits.toByteArray(), (count + 7) / Byte.SIZE));
        int set = bits.cardinality();
        Range range = new Range(new byte[] {(byte) (set == count ? 1 : 0)}, new byte[] {(byte) (set > 0 ? 1 : 0)}, 0);
        return new Encoded(page, count == 0 ? Range.NONE : range, Encoding.PLAIN);
    }

    @Override
    public void startPage() {
        bits.clear();
        count = 0;
    }

    @Override
    public Dictionary endChunk() {
        return Dictionary.none();
    }
}
