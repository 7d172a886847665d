package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;
import io.sluice.support.codec.ByteShuffle;

/** The first byte of every element is stored first, then the second, and so on. */
record Shuffle(int width) implements ByteCodec {
    @Override
    public long encodedSize(long size) {
        return size;
    }

    @Override
    public byte[] undo(byte[] source, int size, Limits limits) {
        if (width <= 1 || Faults.countOf(source, width) == 0) {
            return source;
        }
        byte[] target = new byte[source.length];
        ByteShuffle.undo(source, source.length, width, target, 0);
        return target;
    }
}
