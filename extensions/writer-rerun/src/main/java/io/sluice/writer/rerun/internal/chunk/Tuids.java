package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import java.nio.ByteBuffer;

/** Rerun's ids: a time and a counter, big-endian. Our rows share one time, so that the bytes do not depend on a clock. */
public final class Tuids {
    public static final long TIME = 1;
    public static final Type TYPE = Type.fixedBinary(16);

    private Tuids() {}

    /** A chunk's id. Of the files of one recording, Rerun loads only one chunk with each, so it must follow from the data. */
    public record ChunkId(long checksum, long number) {
        public byte[] bytes() {
            return ByteBuffer.allocate(TYPE.byteWidth())
                    .putLong(checksum)
                    .putLong(number)
                    .array();
        }
    }

    static FixedColumn counting(long first, int count) {
        ByteBuffer ids = ByteBuffer.allocate(count * TYPE.byteWidth());
        for (int i = 0; i < count; i++) {
            ids.putLong(TIME).putLong(first + i);
        }
        return new FixedColumn(TYPE, count, null, ids.array());
    }
}
