package io.sluice.internal.spi;

import io.sluice.data.Block;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.function.Function;

/** Encodes slices of a block side by side, while earlier ones are written. A block is in the file when its call returns, so the file's size is exact. */
public final class RowEncoder implements FileEncoder {
    private static final long SLICE_BYTES = 64 << 10;

    /** A slice's text as it grows, and the finished copy. Numbers take more bytes as text. */
    private static final int MEMORY_PER_BYTE = 6;

    private final OutputStream out;
    private final Workers workers;
    private final Function<Block, byte[]> encode;

    public RowEncoder(OutputStream out, Workers workers, Function<Block, byte[]> encode) {
        this.out = out;
        this.workers = workers;
        this.encode = encode;
    }

    @Override
    public void write(Block block) throws IOException {
        int rows = block.rowCount();
        long bytes = block.byteSize();
        int slices = (int) Math.max(1, Math.min(rows, bytes / SLICE_BYTES));
        long memoryPerSlice = 1 + MEMORY_PER_BYTE * bytes / slices;
        long ahead = Math.min(4L * (workers.count() - 1), workers.memoryBudget() / 4 / memoryPerSlice);
        ArrayDeque<Workers.Task<byte[]>> encoding = new ArrayDeque<>();
        for (long i = 0; i < slices; i++) {
            Block slice = block.slice((int) (i * rows / slices), (int) ((i + 1) * rows / slices));
            encoding.addLast(workers.submit(() -> encode.apply(slice)));
            while (encoding.size() > (i + 1 < slices ? ahead : 0)) {
                out.write(encoding.removeFirst().join());
            }
        }
    }

    @Override
    public void finish() {}
}
