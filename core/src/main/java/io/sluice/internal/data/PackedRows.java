package io.sluice.internal.data;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import java.util.Arrays;

/**
 * Rows as one run of bytes each, so that they can be hashed, compared and moved without knowing their types. Equal values
 * give equal bytes, however their columns hold them. {@link RowPacker} has the layout; it is for this process alone.
 */
public final class PackedRows {
    private final byte[] bytes;
    private final int[] starts;
    private final int count;

    /** Wraps {@code count + 1} ascending offsets into the bytes. */
    public PackedRows(byte[] bytes, int[] starts, int count) {
        this.bytes = bytes;
        this.starts = starts;
        this.count = count;
    }

    public static PackedRows of(Block block) {
        return new RowPacker(block.columns(), block.rowCount(), /* unifiesNans= */ false).pack();
    }

    /** The same for comparing alone: every NaN has the same bits. */
    public static PackedRows ofKeys(Block block) {
        return new RowPacker(block.columns(), block.rowCount(), /* unifiesNans= */ true).pack();
    }

    public Block unpack(Schema schema) {
        return new RowUnpacker(bytes, Arrays.copyOf(starts, count)).unpack(schema);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int count() {
        return count;
    }

    /** Where a row starts; {@code start(count())} is where the last ends. */
    public int start(int row) {
        return starts[row];
    }

    public int length(int row) {
        return starts[row + 1] - starts[row];
    }
}
