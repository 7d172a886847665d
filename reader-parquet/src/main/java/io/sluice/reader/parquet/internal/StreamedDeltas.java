package io.sluice.reader.parquet.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import org.jspecify.annotations.Nullable;

/**
 * The byte arrays of a streamed page in a delta encoding. Their lengths come first, and only those are held.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DELTASTRING">Delta Strings</a>
 */
final class StreamedDeltas {
    /** Two lengths of at most eight bytes each, and their share of the blocks' headers. */
    private static final long LENGTH_BYTES_PER_VALUE = 20;

    /** Far more than any writer pads the last block of lengths with. */
    private static final long PADDING_BYTES = 1 << 20;

    private final StreamedPage page;
    private final DeltaDecoder deltaDecoder;

    /** What was read along with the lengths, and follows them. */
    private final PageBuffer ahead;

    private final @Nullable PageBuffer prefixes;
    private final PageBuffer suffixes;

    /** The latest value, after its length. */
    private final ByteSink value = new ByteSink(Integer.BYTES);

    private int length;

    /** With prefixes this is DELTA_BYTE_ARRAY, and otherwise DELTA_LENGTH_BYTE_ARRAY. */
    StreamedDeltas(StreamedPage page, boolean hasPrefixes, DeltaDecoder deltaDecoder) {
        this.page = page;
        this.deltaDecoder = deltaDecoder;
        ahead = page.takeBytes(
                Math.min(page.remaining(), LENGTH_BYTES_PER_VALUE * deltaDecoder.mostValues() + PADDING_BYTES));
        prefixes = hasPrefixes ? deltaDecoder.binaryPacked(ahead, Integer.BYTES) : null;
        suffixes = deltaDecoder.binaryPacked(ahead, Integer.BYTES);
        if (ahead.remaining() == 0 && page.remaining() > 0) {
            throw Footer.corrupt("the lengths in a delta page take more room than its values could need");
        }
    }

    /** The next value in its plain form, valid until the one after it is taken. */
    PageBuffer next() {
        int prefix = prefixes == null ? 0 : prefixes.takeInt();
        int suffix = suffixes.takeInt();
        if (prefix < 0 || prefix > length || suffix < 0 || suffix > ahead.remaining() + page.remaining()) {
            throw Footer.corrupt("a value in a delta page has an impossible length");
        }
        length = deltaDecoder.checkCell((long) prefix + suffix);
        value.resize(Integer.BYTES + prefix);
        LittleEndian.putInt(value.reserve((long) suffix + Pages.PADDING), 0, length);
        int held = Math.min(suffix, ahead.remaining());
        value.put(ahead.data, ahead.take(held), held);
        page.appendTo(value, suffix - held);
        return new PageBuffer(value.array(), 0, value.size());
    }
}
