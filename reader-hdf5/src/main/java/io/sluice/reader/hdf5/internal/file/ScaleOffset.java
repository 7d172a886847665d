package io.sluice.reader.hdf5.internal.file;

import io.sluice.support.array.ElementBytes;
import io.sluice.support.bytes.LittleEndian;

/**
 * The scale-offset filter. A chunk holds its least value, and each value's distance from that in as few bits as will do.
 * Floats were first multiplied by a power of ten and rounded.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_h5_d__u_g.html#subsubsec_dataset_filters_scale">Using the Scale-offset Filter</a>
 */
final class ScaleOffset {
    static final int ID = 6;

    // Places in the filter's client data.
    private static final int SCALE_TYPE = 0;
    private static final int SCALE_FACTOR = 1;
    private static final int COUNT = 2;
    private static final int CLASS = 3;
    private static final int SIZE = 4;
    private static final int ORDER = 6;
    private static final int HAS_FILL = 7;
    private static final int FILL = 8;

    private static final int FLOAT = 1;
    private static final int DECIMAL_SCALE = 0;
    private static final int HEADER_BYTES = 21;

    private ScaleOffset() {}

    static byte[] decode(int[] data, byte[] source, int room) {
        int size = data[SIZE];
        int count = data[COUNT];
        boolean isFloat = data[CLASS] == FLOAT;
        if (isFloat && data[SCALE_TYPE] != DECIMAL_SCALE) {
            throw Damage.unsupported("scale-offset's scale type " + data[SCALE_TYPE]);
        }
        if (!isFloat && data[SCALE_FACTOR] == size * Byte.SIZE) {
            return source;
        }
        int bits = LittleEndian.getInt(source, 0);
        boolean isKnownSize = Integer.bitCount(size) == 1 && size >= (isFloat ? Float.BYTES : 1) && size <= Long.BYTES;
        if (!isKnownSize || count < 0 || (long) count * size > room || bits < 0 || bits > size * Byte.SIZE) {
            throw Damage.of("a chunk claims " + count + " values of " + bits + " bits in " + size + " bytes each");
        }
        byte[] values = new byte[count * size];
        if (bits == size * Byte.SIZE) {
            System.arraycopy(source, HEADER_BYTES, values, 0, values.length);
        } else {
            unpack(data, source, bits, values);
        }
        if (data[ORDER] != 0) {
            ElementBytes.swap(values, size, count);
        }
        return values;
    }

    private static void unpack(int[] data, byte[] source, int bits, byte[] values) {
        int size = data[SIZE];
        boolean isFloat = data[CLASS] == FLOAT;
        long least = LittleEndian.getLong(source, Integer.BYTES + 1);
        long fillCode = data[HAS_FILL] != 0 ? (1L << bits) - 1 : -1;
        long fill = Integer.toUnsignedLong(data[FILL]) | (long) data[FILL + 1] << Integer.SIZE;
        double scale = Math.pow(10, data[SCALE_FACTOR]);
        BitReader codes = new BitReader(source, HEADER_BYTES);
        for (int at = 0; at < values.length; at += size) {
            long code = codes.read(bits);
            long value = code == fillCode ? fill : isFloat ? floatBits(code, scale, least, size) : code + least;
            LittleEndian.put(values, at, size, value);
        }
    }

    /** Computed in the float's own width, to round as the library does. */
    private static long floatBits(long code, double scale, long least, int size) {
        return size == Float.BYTES
                ? Float.floatToRawIntBits((float) code / (float) scale + Float.intBitsToFloat((int) least))
                : Double.doubleToRawLongBits((double) code / scale + Double.longBitsToDouble(least));
    }
}
