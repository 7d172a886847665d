package io.sluice.reader.parquet.internal;

import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;

/**
 * Rewrites a page of a delta encoding as a plain one, so that one set of decoders serves all encodings.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DELTAENC">Delta Encoding</a>
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DELTALENGTH">Delta-length byte array</a>
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DELTASTRING">Delta Strings</a>
 */
final class DeltaDecoder {
    private final Limits limits;
    private final int mostValues;

    DeltaDecoder(Limits limits, int mostValues) {
        this.limits = limits;
        this.mostValues = mostValues;
    }

    int mostValues() {
        return mostValues;
    }

    int checkCell(long bytes) {
        return limits.checkCell(bytes, "a cell");
    }

    private PageBuffer allocate(long bytes) {
        int size = limits.checkCell(bytes, "a decoded page");
        return new PageBuffer(new byte[size + Pages.PADDING], 0, size);
    }

    /** DELTA_BINARY_PACKED, as integers of 4 or 8 bytes. Sums wrap, as they did for the writer. */
    PageBuffer binaryPacked(PageBuffer page, int width) {
        long blockSize = page.takeVarint();
        long miniblocks = page.takeVarint();
        long count = page.takeVarint();
        if (miniblocks <= 0
                || blockSize < miniblocks
                || blockSize > Integer.MAX_VALUE
                || count < 0
                || count > mostValues) {
            throw Footer.corrupt("the header of a delta page makes no sense");
        }
        int perMiniblock = (int) (blockSize / miniblocks);
        PageBuffer plain = allocate(count * width);
        long value = page.takeZigzag();
        LittleEndian.put(plain.data, 0, width, value);
        int done = 1;
        while (done < count) {
            long smallest = page.takeZigzag();
            int widthsAt = page.take(miniblocks);
            for (int miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
                int bits = page.data[widthsAt + miniblock] & 0xFF;
                int values = (int) Math.min(perMiniblock, count - done);
                if (bits > Long.SIZE) {
                    throw Footer.corrupt("a delta page claims values of " + bits + " bits");
                }
                // Some writers leave out the padding of the last miniblock.
                long padded = Math.min((long) perMiniblock * bits / Byte.SIZE, page.remaining());
                long bit = (long) Byte.SIZE * page.take(Math.max(padded, ((long) values * bits + 7) / Byte.SIZE));
                for (int i = 0; i < values; i++, bit += bits) {
                    value += smallest + bitsAt(page.data, bit, bits);
                    LittleEndian.put(plain.data, width * done++, width, value);
                }
            }
        }
        return plain;
    }

    private static long bitsAt(byte[] data, long bit, int count) {
        int at = (int) (bit >>> 3);
        int shift = (int) (bit & 7);
        long word = LittleEndian.getLong(data, at) >>> shift;
        if (shift + count > Long.SIZE) {
            word |= (long) data[at + Long.BYTES] << -shift;
        }
        return count == Long.SIZE ? word : word & ((1L << count) - 1);
    }

    /** DELTA_LENGTH_BYTE_ARRAY: all the lengths, and then all the bytes. */
    PageBuffer lengthByteArray(PageBuffer page) {
        PageBuffer lengths = binaryPacked(page, Integer.BYTES);
        PageBuffer plain = allocate((long) lengths.remaining() + page.remaining());
        while (lengths.remaining() > 0) {
            int length = lengths.takeInt();
            LittleEndian.putInt(plain.data, plain.take(Integer.BYTES), length);
            System.arraycopy(page.data, page.take(length), plain.data, plain.take(length), length);
        }
        return new PageBuffer(plain.data, 0, plain.position);
    }

    /**
     * DELTA_BYTE_ARRAY: each value starts with some bytes of the one before.
     *
     * @param width that of a fixed-length value, or 0
     * @param last what the first value starts from, which is empty but for PARQUET-246; it is left as the last value
     */
    PageBuffer byteArray(PageBuffer page, int width, ByteSink last) {
        PageBuffer prefixes = binaryPacked(page, Integer.BYTES);
        PageBuffer suffixes = binaryPacked(page, Integer.BYTES);
        long size = (long) page.remaining() + (width == 0 ? prefixes.remaining() : 0);
        for (int at = 0; at < prefixes.end; at += Integer.BYTES) {
            size += Integer.toUnsignedLong(LittleEndian.getInt(prefixes.data, at));
        }
        PageBuffer plain = allocate(size);
        byte[] source = last.array();
        int previous = 0;
        int previousLength = last.size();
        while (prefixes.remaining() > 0) {
            int prefix = prefixes.takeInt();
            int suffix = suffixes.takeInt();
            if (prefix > previousLength || (width > 0 && prefix + suffix != width)) {
                throw Footer.corrupt("a value in a delta page has an impossible length");
            }
            if (width == 0) {
                LittleEndian.putInt(plain.data, plain.take(Integer.BYTES), prefix + suffix);
            }
            int start = plain.take(prefix);
            System.arraycopy(source, previous, plain.data, start, prefix);
            System.arraycopy(page.data, page.take(suffix), plain.data, plain.take(suffix), suffix);
            source = plain.data;
            previous = start;
            previousLength = prefix + suffix;
        }
        last.resize(0);
        last.put(source, previous, previousLength);
        return new PageBuffer(plain.data, 0, plain.position);
    }
}
