package io.sluice.writer.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.CompressionCodec;
import shaded.sluice.parquet.format.Encoding;

/**
 * Values of one width. A page is gathered plain; at its end, numbers become indexes for as long as that pays.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#PLAIN">Plain</a>
 */
final class FixedEncoder implements ValueEncoder {
    private final Type type;
    private final int width;
    private final boolean isStoredAsIs;
    private final boolean isCompressed;
    private final ByteSink plain = new ByteSink(0);
    private final NumberDictionary dictionary;
    /** Null unless these are floats that may be split into streams. */
    private final @Nullable FloatEncodings floats;

    private boolean triesDictionary;
    private boolean isFirstPage = true;
    private boolean splits;

    FixedEncoder(Type type, int width, FileFactory factory) {
        boolean maySplit =
                type.kind().isFloat() && width >= Float.BYTES && factory.plan().splitsFloats();
        floats = maySplit ? new FloatEncodings(factory.compressor(), width) : null;
        isCompressed = factory.compressor().codecName() != CompressionCodec.UNCOMPRESSED;
        this.type = type;
        this.width = width;
        isStoredAsIs = type.byteWidth() == width && type.kind() != Kind.DECIMAL && !isInSeconds(type);
        dictionary = new NumberDictionary(width);
        triesDictionary = isNumber();
    }

    private static boolean isInSeconds(Type type) {
        return (type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP) && type.unit() == Unit.SECONDS;
    }

    private boolean isNumber() {
        return type.kind() != Kind.FIXED_BINARY && (width == Integer.BYTES || width == Long.BYTES);
    }

    @Override
    public void add(Column column, int from, int to) {
        FixedColumn values = (FixedColumn) column;
        if (isStoredAsIs) {
            plain.put(values.data(), values.start(from), (to - from) * width);
            return;
        }
        byte[] target = plain.reserve((long) (to - from) * width);
        int at = plain.size();
        for (int row = from; row < to; row++, at += width) {
            if (type.kind() == Kind.DECIMAL) {
                putDecimal(values, row, target, at);
            } else {
                LittleEndian.put(target, at, width, storedNumber(values, row));
            }
        }
        plain.resize(at);
    }

    private long storedNumber(FixedColumn values, int row) {
        long value = values.getLong(row);
        long factor = isInSeconds(type) ? 1000 : 1;
        long limit = (width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE) / factor;
        if (value > limit || value < -limit) {
            throw new DataException("the count " + value + " of " + type
                    + " does not fit in Parquet's milliseconds; cast the column to int64");
        }
        return value * factor;
    }

    /** Integers stay little-endian; longer decimals are big-endian. */
    private void putDecimal(FixedColumn values, int row, byte[] target, int at) {
        byte[] source = values.data();
        int start = values.start(row);
        for (int i = 0; i < width; i++) {
            target[isNumber() ? at + i : at + width - 1 - i] = source[start + i];
        }
        for (int i = width; i < type.byteWidth(); i++) {
            if (source[start + i] != source[start + width - 1] >> 7) {
                throw new DataException(values.text(row) + " has more digits than " + type
                        + " allows; cast the column to a wider decimal");
            }
        }
    }

    @Override
    public long pageBytes() {
        return plain.size();
    }

    @Override
    public Encoded endPage() {
        return endPage(Integer.MAX_VALUE);
    }

    @Override
    public Encoded endOnlyPage() {
        return endPage(DictionaryFallbackPolicy.mostEntriesOfOnlyPage(plain.size() / width, isCompressed));
    }

    private Encoded endPage(int mostEntries) {
        int count = plain.size() / width;
        if (count == 0) {
            return new Encoded(plain, Range.NONE, Encoding.PLAIN);
        }
        Range range = Ranges.of(type, width, plain.array(), count);
        splits = isFirstPage ? floats != null && floats.splitPays(plain) : splits;
        isFirstPage = false;
        if (splits) {
            requireNonNull(floats).split(plain);
            return new Encoded(plain, range, Encoding.BYTE_STREAM_SPLIT);
        }
        triesDictionary = triesDictionary && dictionary.replaceByIndexes(plain, count, mostEntries);
        return new Encoded(plain, range, triesDictionary ? Encoding.RLE_DICTIONARY : Encoding.PLAIN);
    }

    @Override
    public void startPage() {
        plain.resize(0);
    }

    @Override
    public Dictionary endChunk() {
        triesDictionary = isNumber();
        isFirstPage = true;
        return dictionary.drain();
    }
}
