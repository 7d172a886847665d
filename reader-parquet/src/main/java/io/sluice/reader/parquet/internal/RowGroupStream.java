package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Workers;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes one row group, a block at a time, with its columns side by side on idle threads. */
final class RowGroupStream implements BlockStream {
    /** Small enough that a block is still in the processor's cache when the next step gets it. */
    private static final long BLOCK_BYTES = 4 << 20;

    /** In a wide table, a column's share of such a block would not repay fetching its dictionary into the cache. */
    private static final long BYTES_PER_LEAF = 16 << 10;

    private static final long LARGEST_BLOCK =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);

    /** Less work than this is done before another thread has woken. */
    private static final long SHARED_BYTES = 128 << 10;

    private final OpenFile file;
    private final RowRange owned;
    private final Skipping skipping;
    private final List<LeafReader> leaves = new ArrayList<>();
    private final ArrayDeque<RowRange> ranges = new ArrayDeque<>();
    private final boolean isCapped;
    private RandomAccess.@Nullable Promise announced;
    private @Nullable Picking picking;
    private long position;
    private int rowsPerBlock;
    private double bytesPerRow = 1;

    RowGroupStream(
            OpenFile file,
            RowRange owned,
            Skipping skipping,
            RandomAccess.@Nullable Promise announced,
            boolean isCapped) {
        this.announced = announced;
        this.isCapped = isCapped;
        this.file = file;
        this.owned = owned;
        this.skipping = skipping;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        try {
            if (picking == null) {
                start(context);
                picking = new Picking(file, skipping, leaves);
            }
            return ranges.isEmpty() ? null : readBlock(context, picking);
        } catch (DataException e) {
            throw e.at("row group " + owned.rowGroup());
        }
    }

    private long groupRows() {
        return file.rowsIn(owned.rowGroup());
    }

    private void start(ReadContext context) throws IOException {
        ranges.addAll(skipping.mayMatch(owned));
        if (announced == null && !isCapped && ranges.size() == 1) {
            announced = file.announce(ranges.getFirst());
        }
        for (Node column : file.columns()) {
            column.forEachLeaf(
                    column.field().name(),
                    (path, leaf) -> leaves.add(new LeafReader(file, owned.rowGroup(), leaf, path)));
        }
        bytesPerRow += file.range().isPresent() ? Long.BYTES : 0;
        for (LeafReader leaf : leaves) {
            if (LeafTypes.hasUnknownType(leaf.node().stored())) {
                context.warn("the logical type of "
                        + Messages.quote(leaf.node().field().name()) + " is newer than Sluice, so it is read as the "
                        + leaf.node().type() + " that it is stored as");
            }
            StoredChunk chunk = file.chunk(owned.rowGroup(), leaf.node());
            double decoded = (double) chunk.entries()
                    * Math.max(Integer.BYTES, leaf.node().type().byteWidth());
            bytesPerRow += Math.max(decoded, (double) chunk.plainBytes()) / groupRows();
        }
        long blockBytes = Math.max(BLOCK_BYTES, Math.min(LARGEST_BLOCK, BYTES_PER_LEAF * leaves.size()));
        rowsPerBlock = (int) Math.max(1, blockBytes / Math.max(1, bytesPerRow));
    }

    private Block readBlock(ReadContext context, Picking picking) {
        RowRange range = ranges.getFirst();
        long skipped = Math.max(0, range.from() - position);
        int rows = (int) Math.min(range.to() - position - skipped, Math.min(rowsPerBlock, context.rowsWanted()));
        position += skipped + rows;
        boolean isEnd = position == groupRows();
        LeafReader.Batch[] batches = new LeafReader.Batch[leaves.size()];
        Workers workers = groupRows() * bytesPerRow < SHARED_BYTES ? Workers.inline() : context.workers();
        workers.forEach(batches.length, index -> {
            LeafReader leaf = leaves.get(index);
            if (!picking.defers(leaf.node())) {
                batches[index] = leaf.read(skipped, rows, null, isEnd);
            }
        });
        int[] picked = picking.defersAny() ? picking.pick(batches) : null;
        if (picking.defersAny()) {
            workers.forEach(batches.length, index -> {
                if (batches[index] == null) {
                    batches[index] = leaves.get(index).read(skipped, rows, picked, isEnd);
                }
            });
        }
        List<Column> columns = picked == null
                ? new Assembler(batches).assembleAll(file.columns(), rows)
                : picking.assemble(batches, rows, picked);
        file.range()
                .ifPresent(index -> columns.add(
                        RowLabels.of(index, file.rowsBefore(owned.rowGroup()) + position - rows, rows, picked)));
        Block block = new Block(file.schema(), picked == null ? rows : picked.length, columns);
        if (position == range.to()) {
            ranges.removeFirst();
        }
        if (ranges.isEmpty()) {
            close();
        }
        return block;
    }

    @Override
    public void close() {
        leaves.forEach(LeafReader::close);
        leaves.clear();
        if (announced != null) {
            announced.drop();
        }
    }
}
