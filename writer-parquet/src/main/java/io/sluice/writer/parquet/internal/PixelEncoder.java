package io.sluice.writer.parquet.internal;

import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shaded.sluice.parquet.format.Encoding;

/**
 * One-byte integers in lists, such as pixels. Parquet would widen each to four bytes. Under a dictionary of all 256
 * values, each byte is its own index, and a page is a copy.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DICTIONARY">Dictionary Encoding</a>
 */
final class PixelEncoder implements ValueEncoder {
    private static final int VALUES = 256;

    /** Some readers unpack a whole run at once. */
    private static final int RUN = 1 << 16;

    private final Type type;
    private final ByteSink run = new ByteSink(0);
    private final ByteSink page = new ByteSink(0);
    private final boolean[] seen = new boolean[VALUES];
    private boolean hasValues;

    PixelEncoder(Type type) {
        this.type = type;
    }

    @Override
    public void add(Column column, int from, int to) {
        FixedColumn pixels = (FixedColumn) column;
        page.reserve(to - from + (to - from) / (RUN / Integer.BYTES));
        int at = from;
        while (at < to) {
            int taken = Math.min(to - at, RUN - run.size());
            run.put(pixels.data(), pixels.start(at), taken);
            at += taken;
            if (run.size() == RUN) {
                endRun();
            }
        }
    }

    private void endRun() {
        byte[] bytes = run.array();
        for (int i = 0; i < run.size(); i++) {
            seen[bytes[i] & 0xFF] = true;
        }
        if (page.size() == 0) {
            page.put(Byte.SIZE);
        }
        run.putZeros(-run.size() & 7);
        RleBitPackingHybridEncoder.putPackedHeader(run.size() / Byte.SIZE, page);
        page.put(run.array(), 0, run.size());
        run.resize(0);
    }

    @Override
    public long pageBytes() {
        return (long) page.size() + run.size();
    }

    @Override
    public Encoded endPage() {
        if (run.size() > 0) {
            endRun();
        }
        if (page.size() == 0) {
            return new Encoded(page, Range.NONE, Encoding.PLAIN);
        }
        hasValues = true;
        ByteSink present = plain(index -> seen[index]);
        return new Encoded(
                page,
                Ranges.of(type, Integer.BYTES, present.array(), present.size() / Integer.BYTES),
                Encoding.RLE_DICTIONARY);
    }

    private ByteSink plain(IntPredicate included) {
        ByteSink plain = new ByteSink(VALUES * Integer.BYTES);
        IntStream.range(0, VALUES)
                .filter(included)
                .forEach(index -> plain.putInt(type.kind().isSigned() ? (byte) index : index));
        return plain;
    }

    @Override
    public void startPage() {
        page.resize(0);
        Arrays.fill(seen, false);
    }

    @Override
    public Dictionary endChunk() {
        Dictionary dictionary = hasValues ? new Dictionary(plain(index -> true), VALUES) : Dictionary.none();
        hasValues = false;
        return dictionary;
    }
}
