package io.sluice.reader.zarr.internal.codec;

import io.sluice.spi.Limits;

/** Booleans as bits, highest first, after a byte that counts the unused bits at the end. */
record PackBits() implements ByteCodec {
    @Override
    public long encodedSize(long size) {
        return 1 + (size + Byte.SIZE - 1) / Byte.SIZE;
    }

    @Override
    public byte[] undo(byte[] source, int size, Limits limits) {
        long count = source.length == 0 ? -1 : (source.length - 1L) * Byte.SIZE - Byte.toUnsignedInt(source[0]);
        if (count < 0) {
            throw Faults.corrupt("its packed bits end too soon");
        }
        byte[] target = new byte[limits.checkCell(count, "a chunk")];
        for (int i = 0; i < target.length; i++) {
            target[i] = (byte) (source[1 + i / Byte.SIZE] >> (Byte.SIZE - 1 - i % Byte.SIZE) & 1);
        }
        return target;
    }
}
