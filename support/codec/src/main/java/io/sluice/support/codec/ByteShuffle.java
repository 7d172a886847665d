package io.sluice.support.codec;

/** Undoes a shuffle, which stores the first byte of every element, then the second, and so on. */
public final class ByteShuffle {
    private ByteShuffle() {}

    /** Bytes after the last whole element are stored as they are. */
    public static void undo(byte[] source, int length, int width, byte[] target, int offset) {
        int count = length / width;
        for (int plane = 0; plane < width; plane++) {
            for (int i = 0; i < count; i++) {
                target[offset + i * width + plane] = source[plane * count + i];
            }
        }
        int shuffled = count * width;
        System.arraycopy(source, shuffled, target, offset + shuffled, length - shuffled);
    }
}
