package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;
import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Four bytes before or after the rest, which must match it.
 *
 * @param seed the {@code initval} of Jenkins's hash
 */
public record Checksum(Algorithm algorithm, boolean isFirst, int seed) implements ByteCodec {
    /** That of version 3. */
    public static final Checksum CRC32C_AT_END = new Checksum(Algorithm.CRC32C, false, 0);

    /** How it is computed. */
    public enum Algorithm {
        ADLER32("Adler-32"),
        CRC32("CRC-32"),
        CRC32C("CRC-32C"),
        FLETCHER32("Fletcher-32"),
        JENKINS_LOOKUP3("Jenkins hash");

        private final String title;

        Algorithm(String title) {
            this.title = title;
        }
    }

    @Override
    public long encodedSize(long size) {
        return size + Integer.BYTES;
    }

    @Override
    public byte[] undo(byte[] source, int size, Limits limits) {
        int length = source.length - Integer.BYTES;
        if (length >= 0) {
            int from = isFirst ? Integer.BYTES : 0;
            byte[] payload = Arrays.copyOfRange(source, from, from + length);
            if (of(payload) == LittleEndian.getInt(source, isFirst ? 0 : length)) {
                return payload;
            }
        }
        throw Faults.corrupt("it fails its " + algorithm.title);
    }

    private int of(byte[] bytes) {
        return switch (algorithm) {
            case ADLER32 -> sum(new Adler32(), bytes);
            case CRC32 -> sum(new CRC32(), bytes);
            case CRC32C -> sum(new CRC32C(), bytes);
            case FLETCHER32 -> fletcher32(bytes);
            case JENKINS_LOOKUP3 -> Lookup3.hash(bytes, seed);
        };
    }

    private static int sum(java.util.zip.Checksum sum, byte[] bytes) {
        sum.update(bytes);
        return (int) sum.getValue();
    }

    /** As in HDF5: two running sums of big-endian words, by 65535, of which only zeros give zero. */
    private static int fletcher32(byte[] bytes) {
        int words = 0;
        int sums = 0;
        for (int at = 0; at < bytes.length; at += 2) {
            words += (bytes[at] & 0xFF) << 8 | (at + 1 < bytes.length ? bytes[at + 1] & 0xFF : 0);
            words = (words & 0xFFFF) + (words >>> 16);
            sums += words;
            sums = (sums & 0xFFFF) + (sums >>> 16);
        }
        return sums << 16 | words;
    }
}
