package io.sluice.writer.parquet.internal;

import io.sluice.data.Column;
import io.sluice.support.bytes.ByteSink;
import shaded.sluice.parquet.format.Encoding;

/** Encodes the values of one leaf, page by page. */
interface ValueEncoder {
    /** A page's values, valid until {@link #startPage()}. */
    record Encoded(ByteSink bytes, Range range, Encoding encoding) {}

    /** A chunk's dictionary as plain values. It has no entries if no page uses it. */
    record Dictionary(ByteSink bytes, int entries) {
        static Dictionary none() {
            return new Dictionary(new ByteSink(0), 0);
        }
    }

    static ValueEncoder of(StoredSchema.Leaf leaf, FileFactory factory) {
        if (leaf.type().kind().isInteger() && leaf.type().byteWidth() == 1 && leaf.repetition() > 0) {
            return new PixelEncoder(leaf.type());
        }
        return switch (leaf.element().getType()) {
            case BOOLEAN -> new BooleanEncoder();
            case BYTE_ARRAY -> new BytesEncoder(leaf.field());
            case INT32, FLOAT -> new FixedEncoder(leaf.type(), Integer.BYTES, factory);
            case INT64, DOUBLE -> new FixedEncoder(leaf.type(), Long.BYTES, factory);
            case INT96, FIXED_LEN_BYTE_ARRAY ->
                new FixedEncoder(leaf.type(), leaf.element().getType_length(), factory);
        };
    }

    /** Adds slots [from, to) of a column, none of them null. */
    void add(Column column, int from, int to);

    /** The size of the page's values, were they plain. */
    long pageBytes();

    Encoded endPage();

    /** Ends a page that is known to be its chunk's only one. */
    default Encoded endOnlyPage() {
        return endPage();
    }

    void startPage();

    /** Whether it has met a value that is not among its field's ordered categories. */
    default boolean sawNewCategory() {
        return false;
    }

    /** Hands over the dictionary, and starts the next chunk without one. */
    Dictionary endChunk();
}
