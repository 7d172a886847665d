package io.sluice.reader.parquet.internal;

/**
 * Rewrites a BYTE_STREAM_SPLIT page as a plain one.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#BYTESTREAMSPLIT">Byte Stream Split</a>
 */
final class ByteStreamSplitDecoder {
    private ByteStreamSplitDecoder() {}

    static PageBuffer decode(PageBuffer page, int width) {
        int count = page.remaining() / width;
        byte[] plain = new byte[page.remaining() + Pages.PADDING];
        for (int stream = 0; stream < width; stream++) {
            int from = page.position + stream * count;
            for (int i = 0; i < count; i++) {
                plain[i * width + stream] = page.data[from + i];
            }
        }
        return new PageBuffer(plain, 0, page.remaining());
    }
}
