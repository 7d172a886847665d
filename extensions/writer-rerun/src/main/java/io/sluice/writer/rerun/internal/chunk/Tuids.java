package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import java.nio.ByteBuffer;

/** Rerun's ids: a time and a counter, big-endian. Ours share one time, so that the bytes do not depend on a clock. */
public final class Tuids {
    public static final long TIME = 1;
    public static final Type TYPE = Type.fixedBinary(16);

    private Tuids() {}

    public static byte[] bytesOf(long number) {
        return counting(number, 1).data();
    }

    static FixedColumn counting(long first, int count) {
        ByteBuffer ids = ByteBuffer.allocate(count * TYPE.byteWidth());
        for (int i = 0; i < count; i++) {
            ids.putLong(TIME).putLong(first + i);
        }
        return new FixedColumn(TYPE, count, null, ids.array());
    }
}
