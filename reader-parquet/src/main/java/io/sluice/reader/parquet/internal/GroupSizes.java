package io.sluice.reader.parquet.internal;

import io.sluice.spi.Workers;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.StoredChunk;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * How much of a row group is in memory at once. Where blocks end depends on the file alone, since a writer's bytes
 * follow from that. The budget only decides how pages are held.
 */
final class GroupSizes {
    /** Small enough that a block is still in the processor's cache when the next step gets it. */
    static final long BLOCK_BYTES = 4 << 20;

    /** In a heap of up to 2 GB, the default collector takes an array of 512 KiB as humongous, which is slow. */
    static final int LARGEST_ARRAY = 450 << 10;

    /** Blocks of fewer rows would cost more than humongous arrays do. */
    private static final int FEWEST_ROWS = 32;

    /** Less work than this is done before another thread has woken. */
    private static final long SHARED_BYTES = 128 << 10;

    /** In a wide table, a column's share of such a block would not repay fetching its dictionary into the cache. */
    private static final long BYTES_PER_LEAF = 8 << 10;

    private static final long LARGEST_BLOCK = 32 << 20;

    /** What all leaves together may take beyond twice their averages, before a block is ended early. */
    private static final long SLACK_BYTES = 8 << 20;

    /** Most writers end pages and dictionaries at about 1 MiB. */
    private static final long USUAL_PAGE = 5 << 18;

    private static final long NEVER_STREAMED = 2 << 20;

    /** Arrow looks at the size of a page only after so many values. */
    private static final int VALUES_PER_LOOK = 1024;

    /** A usual page of doubles. Opening a leaf again costs no more than decoding so many. */
    private static final int SPAN_ROWS = 1 << 17;

    private static final int SPAN_BYTES = 4 << 20;

    private final long rows;
    private final double[] leafBytesPerRow;
    private final long[] openBytes;
    private final int rowsPerBlock;
    private double bytesPerRow;
    private long allOpenBytes;
    private long pageBytes;
    private int heavyLeaves;
    private int widestEntry = 1;
    private double heaviestLeafBytesPerRow;

    GroupSizes(OpenFile file, int rowGroup, List<Node> leaves) {
        rows = file.rowsIn(rowGroup);
        leafBytesPerRow = new double[leaves.size()];
        openBytes = new long[leaves.size()];
        bytesPerRow = 1 + (file.range().isPresent() ? Long.BYTES : 0);
        for (int index = 0; index < leaves.size(); index++) {
            Node leaf = leaves.get(index);
            StoredChunk chunk = file.chunk(rowGroup, leaf);
            long plain = Math.max(0, Math.min(chunk.plainBytes(), 1L << 40));
            leafBytesPerRow[index] = Math.max((double) chunk.entries() * entryBytes(leaf), (double) plain) / rows;
            bytesPerRow += leafBytesPerRow[index];
            heaviestLeafBytesPerRow = Math.max(heaviestLeafBytesPerRow, leafBytesPerRow[index]);
            openBytes[index] = Math.min(plain, USUAL_PAGE);
            allOpenBytes += openBytes[index];
            pageBytes += Math.min(plain, Math.max(USUAL_PAGE, plain / Math.max(1, chunk.entries()) * VALUES_PER_LOOK));
            widestEntry = Math.max(widestEntry, entryBytes(leaf));
            heavyLeaves += plain > NEVER_STREAMED ? 1 : 0;
        }
        long blockBytes = Math.max(BLOCK_BYTES, Math.min(LARGEST_BLOCK, BYTES_PER_LEAF * leaves.size()));
        double byBlock = blockBytes / Math.max(1, bytesPerRow);
        double byArray = LARGEST_ARRAY / Math.max(1, heaviestLeafBytesPerRow);
        rowsPerBlock = (int) Math.max(1, byArray < FEWEST_ROWS ? byBlock : Math.min(byBlock, byArray));
    }

    /** What one entry of a leaf takes in a block, less the bytes of a value whose length varies. */
    static int entryBytes(Node leaf) {
        return Math.max(Integer.BYTES, leaf.type().byteWidth());
    }

    int rowsPerBlock() {
        return rowsPerBlock;
    }

    /** Whether the leaves of a block of so many rows are worth decoding side by side. */
    boolean sharesLeaves(int blockRows) {
        return blockRows * (bytesPerRow - heaviestLeafBytesPerRow) >= SHARED_BYTES;
    }

    /** Roughly the most that reading takes: pages, stored and decompressed, two blocks, and the pages read ahead. */
    long memoryBytes() {
        return 2 * (pageBytes + (long) Math.min(Integer.MAX_VALUE, Math.min(rows, rowsPerBlock) * bytesPerRow))
                + (heavyLeaves == 0 ? 0 : (long) Math.min(Lookahead.CHARGED_BYTES, rows * heaviestLeafBytesPerRow));
    }

    Lookahead lookahead(int leaf, Workers workers) {
        boolean isHeavy = rows * leafBytesPerRow[leaf] > NEVER_STREAMED;
        return Lookahead.of(workers, isHeavy ? leafBytesPerRow[leaf] / bytesPerRow : 0, largestHeldPage(workers));
    }

    /** The bytes after which a leaf ends its block, though rows are left. */
    long allowance(int leaf) {
        return (long) Math.min(Integer.MAX_VALUE, 2 * leafBytesPerRow[leaf] * rowsPerBlock)
                + Math.max(BYTES_PER_LEAF, SLACK_BYTES / leafBytesPerRow.length);
    }

    /** A page larger than this is streamed. Each worker may have two row groups open. */
    long largestHeldPage(Workers workers) {
        return Math.max(NEVER_STREAMED, workers.memoryBudget() / (2L * workers.count() * Math.max(1, heavyLeaves)));
    }

    /** The leaves that keep their page and dictionary between blocks: all if they fit, and else the cheapest to keep. */
    BitSet leavesKeptOpen(long budget, IntPredicate maySpill) {
        BitSet kept = new BitSet();
        if (allOpenBytes <= budget + budget / 2) {
            kept.set(0, openBytes.length);
            return kept;
        }
        // A leaf that cannot spill would read its page again for each block, so those come first.
        List<Integer> byNeed = IntStream.range(0, openBytes.length)
                .boxed()
                .sorted(Comparator.comparing((Integer leaf) -> maySpill.test(leaf))
                        .thenComparingLong(leaf -> openBytes[leaf]))
                .toList();
        long room = budget / 2;
        for (int leaf : byNeed) {
            room -= openBytes[leaf];
            kept.set(leaf, room >= 0);
        }
        return kept;
    }

    /** The most rows that a spilled leaf decodes at once. Their validity stays in memory. */
    int rowsPerSpan(long budget) {
        return (int) Math.max(
                rowsPerBlock,
                Math.min(
                        Math.min(SPAN_ROWS, SPAN_BYTES / widestEntry),
                        budget / 4 * Byte.SIZE / Math.max(1, openBytes.length)));
    }
}
