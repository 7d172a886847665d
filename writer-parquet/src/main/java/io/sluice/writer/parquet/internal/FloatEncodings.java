package io.sluice.writer.parquet.internal;

import io.sluice.support.bytes.ByteSink;

/**
 * Chooses how to store a chunk of floats, by compressing its first page in each way.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#BYTESTREAMSPLIT">Byte Stream Split</a>
 */
final class FloatEncodings {
    private static final int SAMPLE_BYTES = 128 << 10;

    /** Readers take longer over split floats, so a split must save this much. */
    private static final double WORTHWHILE = 0.98;

    private final Compressor compressor;
    private final int width;

    FloatEncodings(Compressor compressor, int width) {
        this.compressor = compressor;
        this.width = width;
    }

    /** Whether BYTE_STREAM_SPLIT is smaller than both plain values and a dictionary. */
    boolean splitPays(ByteSink page) {
        ByteSink sample = copyOf(page, Math.min(page.size(), SAMPLE_BYTES));
        int plainSize = sizeOf(sample);
        split(sample);
        int splitSize = sizeOf(sample);
        return splitSize < WORTHWHILE * plainSize
                && (double) splitSize * page.size() / sample.size() < WORTHWHILE * indexedSize(page);
    }

    /** A sample would overstate the dictionary's share, so the whole page is tried. A hopeless one is given up early. */
    private long indexedSize(ByteSink page) {
        NumberDictionary dictionary = new NumberDictionary(width);
        ByteSink indexes = copyOf(page, page.size());
        return dictionary.replaceByIndexes(indexes, page.size() / width, Integer.MAX_VALUE)
                ? (long) sizeOf(indexes) + sizeOf(dictionary.drain().bytes())
                : Long.MAX_VALUE;
    }

    private static ByteSink copyOf(ByteSink page, int size) {
        ByteSink copy = new ByteSink(size);
        copy.put(page.array(), 0, size);
        return copy;
    }

    private int sizeOf(ByteSink bytes) {
        return compressor.compressedSize(bytes);
    }

    /** Rewrites plain values as all their first bytes, then all their second, and so on. */
    void split(ByteSink page) {
        byte[] plain = page.toArray();
        byte[] streams = page.array();
        int count = plain.length / width;
        for (int stream = 0; stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                streams[stream * count + i] = plain[i * width + stream];
            }
        }
    }
}
