package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.Workers;
import io.sluice.support.bytes.NotInlined;
import io.sluice.support.parquet.Node;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The readers of one row group's leaves. Each keeps its page between blocks if there is room. Of the others, numbers are
 * {@linkplain SpilledLeaf spilled}, and the rest read their page again for each block.
 */
final class GroupLeaves implements AutoCloseable {
    private final OpenFile file;
    private final int rowGroup;
    private final List<Node> nodes;
    private final List<String> paths;
    private final GroupSizes sizes;
    private final boolean isCapped;
    private final long largestHeldPage;
    private final BitSet keptOpen;
    private final int longestSpan;
    private final @Nullable LeafReader[] readers;
    private final @Nullable SpilledLeaf[] spilled;
    private @Nullable SpillFile spill;

    GroupLeaves(
            OpenFile file,
            int rowGroup,
            List<Node> nodes,
            List<String> paths,
            GroupSizes sizes,
            Workers workers,
            boolean isCapped) {
        this.file = file;
        this.rowGroup = rowGroup;
        this.nodes = nodes;
        this.paths = paths;
        this.sizes = sizes;
        this.isCapped = isCapped;
        largestHeldPage = sizes.largestHeldPage(workers);
        keptOpen = sizes.leavesKeptOpen(workers.memoryBudget(), leaf -> maySpill(nodes.get(leaf)));
        longestSpan = sizes.rowsPerSpan(workers.memoryBudget());
        readers = new LeafReader[nodes.size()];
        spilled = new SpilledLeaf[nodes.size()];
    }

    /** No decrypted value goes to a disk. */
    private boolean maySpill(Node leaf) {
        return SpilledLeaf.suits(leaf) && !file.chunk(rowGroup, leaf).isEncrypted();
    }

    /**
     * Opens the leaves.
     *
     * @param ahead the threads that may read pages ahead, if all rows to the end are wanted
     */
    void open(@Nullable Workers ahead) {
        long rows = file.rowsIn(rowGroup);
        long place = 0;
        for (int index = 0; index < readers.length; index++) {
            Node leaf = nodes.get(index);
            if (keptOpen.get(index) || rows <= sizes.rowsPerBlock() || !maySpill(leaf)) {
                LeafReader reader = open(index, sizes.allowance(index));
                readers[index] = reader;
                if (ahead != null && keptOpen.get(index)) {
                    reader.lookAhead(sizes.lookahead(index, ahead));
                }
            } else {
                int which = index;
                spill = spill == null ? new SpillFile("a wide table") : spill;
                spilled[index] = new SpilledLeaf(() -> open(which, Long.MAX_VALUE), leaf.type(), rows, spill, place);
                place += Math.min(rows, longestSpan) * leaf.type().byteWidth();
            }
        }
    }

    private LeafReader open(int leaf, long allowance) {
        return NotInlined.call(
                () -> new LeafReader(file, rowGroup, nodes.get(leaf), paths.get(leaf), allowance, largestHeldPage));
    }

    /**
     * Reads one leaf's part of a block. Different leaves may be read at once.
     *
     * @param skipped the rows before the position that were not read
     * @param end where the rows that are wanted next end
     */
    LeafReader.Batch read(int index, long position, long skipped, int rows, long end, int @Nullable [] picked) {
        SpilledLeaf waiting = spilled[index];
        if (waiting != null) {
            // A capped read may end at any block, so it decodes no more ahead than it has read.
            long span = Math.min(Math.min(longestSpan, end - position), isCapped ? position : Long.MAX_VALUE);
            return NotInlined.call(() -> waiting.read(position, rows, picked, (int) Math.max(rows, span)));
        }
        LeafReader leaf = requireNonNull(readers[index]);
        LeafReader.Batch batch =
                NotInlined.call(() -> leaf.read(skipped, rows, picked, position + rows == file.rowsIn(rowGroup)));
        if (!keptOpen.get(index) && LeafReader.skipsCheaply(nodes.get(index))) {
            leaf.close();
            LeafReader next = open(index, sizes.allowance(index));
            next.passOver(position + batch.rows());
            readers[index] = next;
        }
        return batch;
    }

    @Override
    public void close() {
        for (int index = 0; index < readers.length; index++) {
            LeafReader reader = readers[index];
            if (reader != null) {
                reader.close();
            }
            readers[index] = null;
            spilled[index] = null;
        }
        if (spill != null) {
            spill.close();
        }
    }
}
