package io.sluice.reader.hdf5.internal.file;

import io.sluice.spi.Workers;
import io.sluice.support.array.ElementBytes;
import io.sluice.support.array.Overlap;
import java.util.function.Supplier;

/** Reads rows of a chunked dataset, touching only the chunks that hold them. */
final class ChunkedLayout implements DataLayout {
    private final FileBytes file;
    private final ChunkGrid grid;
    private final Supplier<ChunkIndex> index;
    private final FilterPipeline filters;
    private final boolean edgesAreRaw;
    private final byte[] fillValue;

    ChunkedLayout(
            FileBytes file,
            ChunkGrid grid,
            Supplier<ChunkIndex> index,
            FilterPipeline filters,
            boolean edgesAreRaw,
            byte[] fillValue) {
        this.file = file;
        this.grid = grid;
        this.index = index;
        this.filters = filters;
        this.edgesAreRaw = edgesAreRaw;
        this.fillValue = fillValue;
    }

    @Override
    public long chunkRows() {
        return grid.chunkLength(0);
    }

    @Override
    public void read(long from, long to, byte[] target, Workers workers) {
        ElementBytes.fill(target, fillValue);
        grid.forEachChunk(from, to, target.length, workers, place -> readChunk(place, from, to, target));
    }

    private void readChunk(long[] place, long from, long to, byte[] target) {
        ChunkIndex.Entry entry = index.get().find(place);
        if (entry == null) {
            return;
        }
        int skipped = edgesAreRaw && grid.isEdge(place) ? FilterPipeline.SKIP_ALL : entry.skippedFilters();
        Overlap overlap = new Overlap(grid, place, from, to);
        if (overlap.isWholeChunkInOneRun()) {
            filters.decode(file, entry, skipped, target, overlap.targetStart());
            return;
        }
        Supplier<byte[]> decode = () -> {
            byte[] chunk = new byte[grid.chunkBytes()];
            filters.decode(file, entry, skipped, chunk, 0);
            return chunk;
        };
        // A chunk with rows outside this range will be wanted for its neighbours.
        boolean isShared = grid.rowsWithin(place, from, to) < grid.rowsIn(place);
        overlap.copy(
                isShared ? file.cached("chunk", entry.address(), grid.chunkBytes(), decode) : decode.get(), target);
    }
}
