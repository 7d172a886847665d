package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.LeafTypes.Physical;
import io.sluice.support.parquet.Node;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.Encoding;

/**
 * The values of one data page. A page of only nulls may hold nothing at all, so none is looked at until it is needed.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md">Encodings</a>
 */
final class PageValues {
    private final Node leaf;
    private final PageBuffer page;
    private final Encoding encoding;
    private final DeltaDecoder deltaDecoder;

    /** Dictionary indexes or booleans. */
    private @Nullable RleBitPackingHybridDecoder runs;

    private @Nullable PageBuffer plain;

    /** Where the values come from, if the page holds only its levels. */
    private final @Nullable StreamedPage streamed;

    private @Nullable StreamedDeltas deltas;

    PageValues(
            Node leaf, PageBuffer page, @Nullable StreamedPage streamed, Encoding encoding, DeltaDecoder deltaDecoder) {
        this.streamed = streamed;
        this.leaf = leaf;
        this.page = page;
        this.encoding = encoding;
        this.deltaDecoder = deltaDecoder;
    }

    /** How many of some entries surely add no more than a weight to the values; at least one. */
    int fitting(Values values, int entries, long room) {
        if (!(values instanceof ByteArrayValues)) {
            return entries;
        }
        if (isIndexed()) {
            return (int) Math.max(
                    1, values.heaviestEntry() == 0 ? entries : Math.min(entries, room / values.heaviestEntry()));
        }
        if (streamed != null) {
            if (encoding != Encoding.PLAIN) {
                return 1;
            }
            return streamed.remaining() <= room ? entries : streamed.fitting(entries, room);
        }
        if (plain == null && encoding != Encoding.PLAIN) {
            return 1;
        }
        PageBuffer rest = plain();
        if (rest.remaining() <= room) {
            return entries;
        }
        PageBuffer ahead = new PageBuffer(rest.data, rest.position, rest.end);
        for (int count = 0; count < entries && ahead.remaining() >= Integer.BYTES; count++) {
            int length = ahead.takeInt();
            if (length < 0 || length > ahead.remaining() || (long) ahead.position + length - rest.position > room) {
                return Math.max(1, count);
            }
            ahead.take(length);
        }
        return entries;
    }

    void moveInto(Values values, int count) {
        if (streamed != null) {
            takeStreamed(streamed, count, values::addPlain);
        } else if (isIndexed()) {
            values.addIndexed(runs(), count);
        } else if (isBits()) {
            ((BooleanValues) values).add(runs(), count);
        } else {
            values.addPlain(plain(), count);
        }
    }

    void skip(int count) {
        if (streamed != null) {
            takeStreamed(streamed, count, (unwanted, taken) -> {});
            return;
        }
        if (isIndexed() || isBits()) {
            runs().skip(count);
            return;
        }
        PageBuffer values = plain();
        int width = LeafTypes.widthOf(leaf.stored());
        if (width > 0) {
            values.take((long) width * count);
            return;
        }
        for (int left = count; left > 0; left--) {
            values.take(values.takeInt());
        }
    }

    /** Whether values in an encoding can be read from the front of their page, without the rest. */
    static boolean streams(Node leaf, Encoding encoding) {
        boolean isDelta = encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY || encoding == Encoding.DELTA_BYTE_ARRAY;
        return leaf.type().kind() != Kind.BOOLEAN
                && (encoding == Encoding.PLAIN || (isDelta && LeafTypes.widthOf(leaf.stored()) == 0));
    }

    private void takeStreamed(StreamedPage source, int count, ObjIntConsumer<PageBuffer> borrower) {
        if (encoding == Encoding.PLAIN) {
            source.takeValues(LeafTypes.widthOf(leaf.stored()), count, borrower);
            return;
        }
        if (deltas == null) {
            deltas = new StreamedDeltas(source, encoding == Encoding.DELTA_BYTE_ARRAY, deltaDecoder);
        }
        for (int left = count; left > 0; left--) {
            borrower.accept(deltas.next(), 1);
        }
    }

    private boolean isIndexed() {
        return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    }

    private boolean isBits() {
        return leaf.type().kind() == Kind.BOOLEAN && (encoding == Encoding.PLAIN || encoding == Encoding.RLE);
    }

    private RleBitPackingHybridDecoder runs() {
        if (runs == null) {
            runs = startRuns();
        }
        return runs;
    }

    private RleBitPackingHybridDecoder startRuns() {
        if (isIndexed()) {
            int width = page.data[page.take(1)];
            return page.takeRuns(page.remaining(), width);
        }
        return encoding == Encoding.RLE
                ? page.takeRuns(page.takeInt(), 1)
                : RleBitPackingHybridDecoder.packed(page.data, page.position, page.end, 1);
    }

    private PageBuffer plain() {
        if (plain == null) {
            plain = encoding == Encoding.PLAIN ? page : transcode();
        }
        return plain;
    }

    private PageBuffer transcode() {
        Physical physical = Physical.of(leaf.stored());
        int width = LeafTypes.widthOf(leaf.stored());
        if (encoding == Encoding.BYTE_STREAM_SPLIT && width > 0 && page.remaining() % width == 0) {
            return ByteStreamSplitDecoder.decode(page, width);
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (physical == Physical.INT32 || physical == Physical.INT64)) {
            return deltaDecoder.binaryPacked(page, width);
        }
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && width == 0) {
            return deltaDecoder.lengthByteArray(page);
        }
        if (encoding == Encoding.DELTA_BYTE_ARRAY && (width == 0 || physical == Physical.FIXED_LEN_BYTE_ARRAY)) {
            return deltaDecoder.byteArray(page, width, new ByteSink(0));
        }
        throw new DataException("the encoding " + encoding + " is not supported for " + physical
                + "; write the file again with plain or dictionary encoding");
    }
}
