package io.sluice.support.codec;

import io.sluice.support.bytes.LittleEndian;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/**
 * Decompresses one bare Snappy or LZ4 block a little at a time, which their libraries cannot. Both are a sequence of
 * literals and copies of earlier output.
 *
 * @see <a href="https://github.com/google/snappy/blob/main/format_description.txt">Snappy</a>
 * @see <a href="https://github.com/lz4/lz4/blob/dev/doc/lz4_Block_format.md">LZ4</a>
 */
final class LzStream extends InputStream {
    /** LZ4 cannot reach further back, and few Snappy encoders do. */
    private static final int USUAL_REACH = 64 << 10;

    private static final int STRIDE = 256 << 10;

    private static final int INPUT_BYTES = 64 << 10;

    /** The most that a short element reads or writes, with the slack of copying whole words. */
    private static final int SHORT_ELEMENT = 80;

    private final Supplier<InputStream> source;
    private final boolean isSnappy;
    private final int size;
    private InputStream in;
    private final byte[] input = new byte[INPUT_BYTES];
    private int inputAt;
    private int inputEnd;

    /** The latest output: what a copy may reach, and then up to a stride more. */
    private byte[] window = new byte[USUAL_REACH + STRIDE];

    private int filled;
    private long produced;
    private long delivered;
    private long literalLeft;
    private long copyLeft;
    private long distance;

    /** The LZ4 token whose copy follows the literal, or -1. */
    private int token = -1;

    /** The source opens the block at its start, and the size is that of its output. */
    LzStream(Supplier<InputStream> source, boolean isSnappy, int size) {
        this.source = source;
        this.isSnappy = isSnappy;
        this.size = size;
        in = source.get();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        while (produced <= delivered) {
            if (produced == size) {
                if (literalLeft > 0 || copyLeft > 0 || hasInput()) {
                    throw new IOException("the block is longer than it claims");
                }
                return -1;
            }
            produce();
        }
        int ready = (int) (produced - delivered);
        int taken = Math.min(length, ready);
        System.arraycopy(window, filled - ready, target, at, taken);
        delivered += taken;
        return taken;
    }

    private void produce() throws IOException {
        if (produced == 0 && isSnappy && varint() != size) {
            throw new IOException("the block has another size than its page");
        }
        int reach = window.length - STRIDE;
        if (filled == window.length) {
            System.arraycopy(window, STRIDE, window, 0, reach);
            filled = reach;
        }
        while (filled < window.length && produced < size) {
            int room = (int) Math.min(window.length - filled, size - produced);
            if (literalLeft > 0) {
                literal((int) Math.min(room, literalLeft));
            } else if (copyLeft == 0 && isSnappy) {
                if (!shortSnappyElements(room)) {
                    nextSnappyElement();
                }
            } else if (copyLeft == 0) {
                nextLz4Part();
            } else if (distance == 0 || distance > produced) {
                throw new IOException("a copy starts outside the block");
            } else if (distance > filled) {
                restart((int) Math.min(size, 2 * distance));
                return;
            } else {
                copy((int) Math.min(room, copyLeft));
            }
        }
    }

    /** Decodes the usual elements for as long as input and room are ample, and tells whether there were any. */
    private boolean shortSnappyElements(int room) {
        byte[] from = input;
        byte[] to = window;
        int at = inputAt;
        int out = filled;
        int lastIn = inputEnd - SHORT_ELEMENT;
        int lastOut = filled + room - SHORT_ELEMENT;
        while (at < lastIn && out < lastOut) {
            int word = LittleEndian.getInt(from, at);
            int type = word & 3;
            int high = (word & 0xFF) >>> 2;
            int length = type == 1 ? 4 + (high & 7) : 1 + high;
            if (type == 0 && high < 60) {
                copyWords(from, at + 1, to, out, length);
                at += 1 + length;
            } else {
                int back = type == 1 ? (high >>> 3) << 8 | (word >>> 8 & 0xFF) : word >>> 8 & 0xFFFF;
                if (type == 0 || type == 3 || back < Long.BYTES || back > out) {
                    break;
                }
                copyWords(to, out - back, to, out, length);
                at += 1 + type;
            }
            out += length;
        }
        boolean foundAny = at > inputAt;
        inputAt = at;
        produced += out - filled;
        filled = out;
        return foundAny;
    }

    private static void copyWords(byte[] source, int from, byte[] target, int at, int length) {
        LittleEndian.putLong(target, at, LittleEndian.getLong(source, from));
        LittleEndian.putLong(target, at + Long.BYTES, LittleEndian.getLong(source, from + Long.BYTES));
        for (int done = 2 * Long.BYTES; done < length; done += Long.BYTES) {
            LittleEndian.putLong(target, at + done, LittleEndian.getLong(source, from + done));
        }
    }

    private void literal(int most) throws IOException {
        if (!hasInput()) {
            throw new EOFException();
        }
        int length = Math.min(most, inputEnd - inputAt);
        System.arraycopy(input, inputAt, window, filled, length);
        inputAt += length;
        literalLeft -= length;
        filled += length;
        produced += length;
    }

    private void copy(int length) {
        int from = filled - (int) distance;
        // A copy that overlaps itself repeats, so each step may take all that the steps before it wrote.
        for (int end = filled + length, step; filled < end; filled += step) {
            step = Math.min(end - filled, filled - from);
            System.arraycopy(window, from, window, filled, step);
        }
        copyLeft -= length;
        produced += length;
    }

    /** Starts over with a longer memory. What was delivered is passed over. */
    private void restart(int reach) {
        in = source.get();
        inputAt = inputEnd;
        window = new byte[Math.addExact(reach, STRIDE)];
        filled = 0;
        produced = 0;
        copyLeft = 0;
    }

    private void nextSnappyElement() throws IOException {
        int tag = nextByte();
        int high = tag >>> 2;
        switch (tag & 3) {
            case 0 -> literalLeft = 1 + (high < 60 ? high : littleEndian(high - 59));
            case 1 -> {
                copyLeft = 4L + (high & 7);
                distance = 256L * (high >>> 3) + nextByte();
            }
            default -> {
                copyLeft = 1L + high;
                distance = littleEndian((tag & 3) == 2 ? Short.BYTES : Integer.BYTES);
            }
        }
    }

    private void nextLz4Part() throws IOException {
        if (token < 0) {
            token = nextByte();
            literalLeft = lz4Length(token >>> 4);
        } else {
            distance = littleEndian(Short.BYTES);
            copyLeft = 4 + lz4Length(token & 15);
            token = -1;
        }
    }

    private long lz4Length(int nibble) throws IOException {
        long length = nibble;
        for (int more = nibble == 15 ? 255 : 0; more == 255; length += more) {
            more = nextByte();
        }
        return length;
    }

    private long varint() throws IOException {
        long value = 0;
        for (int shift = 0, next = 0x80; next >= 0x80 && shift < Integer.SIZE; shift += 7) {
            next = nextByte();
            value |= (next & 0x7FL) << shift;
        }
        return value;
    }

    private long littleEndian(int bytes) throws IOException {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (long) nextByte() << (Byte.SIZE * i);
        }
        return value;
    }

    private int nextByte() throws IOException {
        if (!hasInput()) {
            throw new EOFException();
        }
        return input[inputAt++] & 0xFF;
    }

    private boolean hasInput() throws IOException {
        if (inputAt == inputEnd) {
            inputEnd = in.readNBytes(input, 0, input.length);
            inputAt = 0;
        }
        return inputAt < inputEnd;
    }
}
