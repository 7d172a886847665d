package io.sluice.reader.hdf5.internal.file;

import io.sluice.spi.Workers;
import java.util.function.Function;

/** Reads the elements of a region, a few rows of its dataset at a time. Not thread-safe. */
final class RegionReader {
    private static final long WINDOW_BYTES = 4 << 20;
    private static final long LARGEST_WINDOW_BYTES = 48 << 20;

    private final Dataset source;
    private final Region region;
    private final Function<Elements, byte[]> conversion;
    private final int size;
    private final long rowElements;
    private final long lastRow;
    private final Workers workers;

    private byte[] window = new byte[0];
    private long windowStart;
    private long windowEnd;

    /**
     * @param end the index after the last element that will be read
     * @param size that of an element after the conversion
     */
    RegionReader(
            Dataset source, Region region, long end, Function<Elements, byte[]> conversion, int size, Workers workers) {
        this.source = source;
        this.region = region;
        this.conversion = conversion;
        this.size = size;
        this.workers = workers;
        rowElements = source.rowElements();
        lastRow = region.offsetOf(end - 1) / rowElements;
    }

    /** Copies so many elements, from an index of the region on. */
    void copy(long index, long count, byte[] target, int at) {
        long done = 0;
        while (done < count) {
            long offset = region.offsetOf(index + done);
            if (offset < windowStart || offset >= windowEnd) {
                load(offset / rowElements);
            }
            long run = Math.min(Math.min(count - done, region.runAt(index + done)), windowEnd - offset);
            System.arraycopy(
                    window, (int) (offset - windowStart) * size, target, at + (int) done * size, (int) run * size);
            done += run;
        }
    }

    /** A window ends with a chunk, so that none is decompressed twice, unless a band of chunks is too large. */
    private void load(long row) {
        long chunkRows = source.chunkRows();
        long chunks = Math.max(1, WINDOW_BYTES / source.rowBytes() / chunkRows);
        long limit = Math.min(lastRow + 1, row + LARGEST_WINDOW_BYTES / source.rowBytes());
        long end = Math.max(row + 1, Math.min(limit, (row / chunkRows + chunks) * chunkRows));
        window = conversion.apply(source.read(row, end, workers));
        windowStart = row * rowElements;
        windowEnd = end * rowElements;
    }
}
