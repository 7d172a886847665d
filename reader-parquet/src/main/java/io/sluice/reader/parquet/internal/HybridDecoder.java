package io.sluice.reader.parquet.internal;

import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import java.util.Arrays;

/** Decodes Parquet's mix of repeated and bit-packed runs, as used for levels, dictionary indexes and booleans. */
final class HybridDecoder {
    private final byte[] data;
    private final int end;
    private final int width;
    private int position;
    private int leftInRun;
    private boolean isPacked;
    private int repeated;
    private long bitPosition;

    /** Reads [from, end) of an array that has {@link Pages#PADDING} bytes to spare. */
    HybridDecoder(byte[] data, int from, int end, int width) {
        if (width < 0 || width > Integer.SIZE) {
            throw Footer.corrupt("a page claims values of " + width + " bits");
        }
        this.data = data;
        this.end = end;
        this.width = width;
        position = from;
    }

    /** A decoder of one bit-packed run that has no header. */
    static HybridDecoder packed(byte[] data, int from, int end, int width) {
        HybridDecoder decoder = new HybridDecoder(data, from, end, width);
        decoder.startPacked(Integer.MAX_VALUE / Byte.SIZE);
        return decoder;
    }

    /** Passes over the next values if they are all one given value within one run. */
    boolean skipRunOf(int value, int count) {
        if (leftInRun == 0 && count > 0) {
            nextRun();
        }
        boolean matches = !isPacked && repeated == value && leftInRun >= count;
        leftInRun -= matches ? count : 0;
        return matches;
    }

    void read(int[] target, int from, int count) {
        int at = from;
        while (at < from + count) {
            if (leftInRun == 0) {
                nextRun();
            }
            int taken = Math.min(leftInRun, from + count - at);
            if (isPacked) {
                unpack(target, at, at + taken);
            } else {
                Arrays.fill(target, at, at + taken, repeated);
            }
            leftInRun -= taken;
            at += taken;
        }
    }

    private void nextRun() {
        int header = 0;
        int shift = 0;
        byte next;
        do {
            if (position >= end || shift > 28) {
                throw Footer.corrupt("a page has fewer values than it claims");
            }
            next = data[position++];
            header |= (next & 0x7F) << shift;
            shift += 7;
        } while (next < 0);
        if ((header & 1) != 0) {
            startPacked(header >>> 1);
            return;
        }
        int bytes = (width + 7) >>> 3;
        if (position + bytes > end) {
            throw Footer.corrupt("a page ends inside a run");
        }
        isPacked = false;
        leftInRun = header >>> 1;
        repeated = (int) (LittleEndian.getLong(data, position) & ((1L << (Byte.SIZE * bytes)) - 1));
        position += bytes;
    }

    private void startPacked(int groups) {
        // Some writers leave out the padding of the last group.
        long bytes = Math.min((long) groups * width, end - position);
        isPacked = true;
        leftInRun = (int) Math.min(Integer.MAX_VALUE, width == 0 ? 8L * groups : Byte.SIZE * bytes / width);
        bitPosition = (long) Byte.SIZE * position;
        position += (int) bytes;
    }

    private void unpack(int[] target, int from, int to) {
        int at = from;
        for (; at < to && (bitPosition & 7) != 0; at++) {
            target[at] = nextPacked();
        }
        if (width <= Short.SIZE) {
            int groups = (to - at) >>> 3;
            unpackGroups(data, (int) (bitPosition >>> 3), width, target, at, groups);
            at += 8 * groups;
            bitPosition += 8L * groups * width;
        }
        for (; at < to; at++) {
            target[at] = nextPacked();
        }
    }

    private int nextPacked() {
        long word = LittleEndian.getLong(data, (int) (bitPosition >>> 3)) >>> (bitPosition & 7);
        bitPosition += width;
        return (int) (word & ((1L << width) - 1));
    }

    /** Eight values of up to 16 bits take two loads. */
    private static void unpackGroups(byte[] data, int start, int width, int[] target, int from, int groups) {
        int mask = (1 << width) - 1;
        int secondByte = (4 * width) >>> 3;
        int secondShift = (4 * width) & 7;
        for (int group = 0; group < groups; group++) {
            int source = start + group * width;
            int at = from + 8 * group;
            long low = LittleEndian.getLong(data, source);
            long high = LittleEndian.getLong(data, source + secondByte) >>> secondShift;
            target[at] = (int) low & mask;
            target[at + 1] = (int) (low >>> width) & mask;
            target[at + 2] = (int) (low >>> (2 * width)) & mask;
            target[at + 3] = (int) (low >>> (3 * width)) & mask;
            target[at + 4] = (int) high & mask;
            target[at + 5] = (int) (high >>> width) & mask;
            target[at + 6] = (int) (high >>> (2 * width)) & mask;
            target[at + 7] = (int) (high >>> (3 * width)) & mask;
        }
    }
}
