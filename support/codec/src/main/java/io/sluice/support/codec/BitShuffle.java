package io.sluice.support.codec;

import io.sluice.support.bytes.LittleEndian;

/** Undoes a bit shuffle, which stores the lowest bit of every element, then the next, and so on. */
public final class BitShuffle {
    private BitShuffle() {}

    /** The number of elements is a multiple of eight. Bytes after the last whole one are stored as they are. */
    public static void undo(byte[] source, int length, int width, byte[] target, int offset) {
        int count = length / width;
        int planeBytes = count / Byte.SIZE;
        long[] squares = new long[Byte.SIZE];
        for (int part = 0; part < width; part++) {
            for (int group = 0; group < planeBytes; group += Long.BYTES) {
                int groups = Math.min(Long.BYTES, planeBytes - group);
                for (int bit = 0; bit < Byte.SIZE; bit++) {
                    squares[bit] = load(source, part * count + bit * planeBytes + group, groups);
                }
                transposeBytes(squares);
                for (int i = 0; i < groups; i++) {
                    store(transpose(squares[i]), target, offset + (group + i) * Byte.SIZE * width + part, width);
                }
            }
        }
        int shuffled = count * width;
        System.arraycopy(source, shuffled, target, offset + shuffled, length - shuffled);
    }

    private static long load(byte[] source, int from, int bytes) {
        if (bytes == Long.BYTES) {
            return LittleEndian.getLong(source, from);
        }
        long word = 0;
        for (int i = 0; i < bytes; i++) {
            word |= (source[from + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return word;
    }

    private static void store(long bytes, byte[] target, int first, int width) {
        if (width == 1) {
            LittleEndian.putLong(target, first, bytes);
            return;
        }
        for (int element = 0; element < Byte.SIZE; element++) {
            target[first + element * width] = (byte) (bytes >>> (Byte.SIZE * element));
        }
    }

    /** Turns a word for each plane into a word for each group of eight elements. */
    private static void transposeBytes(long[] words) {
        for (int i = 0; i < 4; i++) {
            exchangeBetween(words, i, 4, 0x00000000FFFFFFFFL);
        }
        for (int i = 0; i < 2; i++) {
            exchangeBetween(words, i, 2, 0x0000FFFF0000FFFFL);
            exchangeBetween(words, i + 4, 2, 0x0000FFFF0000FFFFL);
        }
        for (int i = 0; i < Long.BYTES; i += 2) {
            exchangeBetween(words, i, 1, 0x00FF00FF00FF00FFL);
        }
    }

    private static void exchangeBetween(long[] words, int first, int distance, long mask) {
        long different = ((words[first] >>> (Byte.SIZE * distance)) ^ words[first + distance]) & mask;
        words[first] ^= different << (Byte.SIZE * distance);
        words[first + distance] ^= different;
    }

    /** Mirrors a square of 8 by 8 bits, by exchanging squares of one, two and four bits a side. */
    private static long transpose(long square) {
        long ones = exchange(square, 7, 0x00AA00AA00AA00AAL);
        long twos = exchange(ones, 14, 0x0000CCCC0000CCCCL);
        return exchange(twos, 28, 0x00000000F0F0F0F0L);
    }

    private static long exchange(long bits, int distance, long mask) {
        long different = (bits ^ (bits >>> distance)) & mask;
        return bits ^ different ^ (different << distance);
    }
}
