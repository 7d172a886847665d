package io.sluice.reader.hdf5.internal.file;

/** Reads fields of any number of bits, each byte's highest bit first. */
final class BitReader {
    private final byte[] bytes;
    private int next;
    private long held;
    private int heldBits;

    BitReader(byte[] bytes, int from) {
        this.bytes = bytes;
        next = from;
    }

    /** Up to 64 bits. */
    long read(int bits) {
        if (bits > Integer.SIZE) {
            long high = read(bits - Integer.SIZE);
            return high << Integer.SIZE | read(Integer.SIZE);
        }
        for (; heldBits < bits; heldBits += Byte.SIZE) {
            if (next >= bytes.length) {
                throw Damage.of("a chunk ends before its last value");
            }
            held = held << Byte.SIZE | (bytes[next++] & 0xFF);
        }
        heldBits -= bits;
        return held >>> heldBits & ((1L << bits) - 1);
    }
}
