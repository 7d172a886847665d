package io.sluice.reader.parquet.internal;

import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Node;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The dictionary of a chunk whose values have one width.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DICTIONARY">Dictionary Encoding</a>
 */
interface FixedDictionary {
    /** Up to this size, numbers get an array of their own, whose bounds check is also the check of each index. */
    int LARGEST_TYPED = 256 << 10;

    /** What such arrays may take in all the leaves of a file together, since the collector copies them. */
    int ALL_TYPED = 16 << 20;

    static FixedDictionary of(Node leaf, int width, PageBuffer page, int entries, int leafCount) {
        int start = page.take((long) entries * width);
        int size = page.position - start;
        if (size > Math.min(LARGEST_TYPED, ALL_TYPED / leafCount) || (width != Long.BYTES && width != Integer.BYTES)) {
            return new InPage(leaf, page.data, start, width, entries);
        }
        ByteBuffer stored = ByteBuffer.wrap(page.data, start, size).order(ByteOrder.LITTLE_ENDIAN);
        Conversions.inPlace(leaf, width, page.data, start, entries);
        if (width == Long.BYTES) {
            long[] longs = new long[entries];
            stored.asLongBuffer().get(longs);
            return (indexes, target, from, count) -> indexes.lookUp(longs, target, from, count);
        }
        int[] ints = new int[entries];
        stored.asIntBuffer().get(ints);
        return (indexes, target, from, count) -> indexes.lookUp(ints, target, from, count);
    }

    /** Reads indexes, and writes their entries as the values from a place on. */
    void lookUp(RleBitPackingHybridDecoder indexes, byte[] target, int from, int count);

    /** Whether it has taken over the array of its page. */
    default boolean keepsPage() {
        return false;
    }

    default void release() {}

    /** Stays in its page's pooled array: one of its own would live long enough to be promoted, and would then stay in the heap as garbage. */
    final class InPage implements FixedDictionary {
        private static final int STRIDE = 256;

        private final Node leaf;
        private final int width;
        private final int entries;
        private final byte[] bytes;
        private final int start;
        private final int[] stride = new int[STRIDE];

        private InPage(Node leaf, byte[] bytes, int start, int width, int entries) {
            this.leaf = leaf;
            this.bytes = bytes;
            this.start = start;
            this.width = width;
            this.entries = entries;
        }

        @Override
        public boolean keepsPage() {
            return true;
        }

        @Override
        public void lookUp(RleBitPackingHybridDecoder indexes, byte[] target, int from, int count) {
            for (int done = 0; done < count; done += STRIDE) {
                int taken = Math.min(STRIDE, count - done);
                indexes.read(stride, 0, taken, entries);
                int at = (from + done) * width;
                switch (width) {
                    case Long.BYTES -> copyLongs(bytes, start, stride, taken, target, at);
                    case Integer.BYTES -> copyInts(bytes, start, stride, taken, target, at);
                    default -> copyAny(stride, taken, target, at);
                }
                // So many entries are hardly used twice, and a look at a few rows uses few of them.
                Conversions.inPlace(leaf, width, target, at, taken);
            }
        }

        private static void copyLongs(byte[] bytes, int start, int[] indexes, int count, byte[] target, int at) {
            for (int i = 0; i < count; i++) {
                LittleEndian.putLong(
                        target, at + Long.BYTES * i, LittleEndian.getLong(bytes, start + Long.BYTES * indexes[i]));
            }
        }

        private static void copyInts(byte[] bytes, int start, int[] indexes, int count, byte[] target, int at) {
            for (int i = 0; i < count; i++) {
                LittleEndian.putInt(
                        target, at + Integer.BYTES * i, LittleEndian.getInt(bytes, start + Integer.BYTES * indexes[i]));
            }
        }

        private void copyAny(int[] indexes, int count, byte[] target, int at) {
            for (int i = 0; i < count; i++) {
                System.arraycopy(bytes, start + indexes[i] * width, target, at + i * width, width);
            }
        }

        @Override
        public void release() {
            Pages.BUFFERS.give(bytes);
        }
    }
}
