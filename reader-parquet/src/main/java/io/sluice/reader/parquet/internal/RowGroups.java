package io.sluice.reader.parquet.internal;

import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RowFilter;
import io.sluice.spi.SplitStream;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.StoredChunk;
import io.sluice.support.parquet.StoredGroup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row groups of one part of a file, less those that a filter rules out. */
final class RowGroups extends SplitStream {
    private final OpenFile file;
    private final Iterator<RowRange> rest;
    private final RowGroupFilter groupFilter;
    private final boolean isCapped;

    /** Without a cap or a filter, all will be read, so all are announced at once. */
    private final ArrayDeque<RandomAccess.Promise> announced = new ArrayDeque<>();

    RowGroups(OpenFile file, List<RowRange> owned, RowFilter filter, boolean isCapped) {
        this.isCapped = isCapped;
        if (!isCapped && filter.columns().isEmpty()) {
            owned.forEach(range -> announced.addLast(file.announce(range)));
        }
        this.file = file;
        rest = owned.iterator();
        groupFilter = new RowGroupFilter(file, filter);
    }

    /** A part owns the row groups that start in it or, if they may be cut, its share of the rows. */
    static List<RowRange> owned(Footer footer, FilePart part, long size, boolean splitsRowGroups) {
        long total = footer.rowCount();
        long firstOwned = part.firstRow(total);
        long endOwned = part.endRow(total);
        boolean isWhole = part.start() == 0 && part.end() >= size;
        List<RowRange> ranges = new ArrayList<>();
        long firstRow = 0;
        long offset = 0;
        for (int index = 0; index < footer.groups().size(); index++) {
            StoredGroup group = footer.groups().get(index);
            // Offsets only rise and stay inside the file, so every group has one owner, in order.
            offset = isWhole ? 0 : Math.min(size - 1, Math.max(offset, startOf(group)));
            long from = splitsRowGroups ? Math.max(0, firstOwned - firstRow) : 0;
            long to = splitsRowGroups ? Math.min(group.rows(), endOwned - firstRow) : group.rows();
            if (from < to && (splitsRowGroups || (offset >= part.start() && offset < part.end()))) {
                ranges.add(new RowRange(index, from, to));
            }
            firstRow += group.rows();
        }
        return ranges;
    }

    private static long startOf(StoredGroup group) {
        List<StoredChunk> chunks = group.chunks();
        return !chunks.isEmpty() && chunks.get(0).hasMetadata() ? chunks.get(0).start() : 0;
    }

    @Override
    public @Nullable BlockStream trySplit() {
        return rest.hasNext()
                ? new RowGroupStream(file, rest.next(), groupFilter, announced.pollFirst(), isCapped)
                : null;
    }

    @Override
    protected void release() throws IOException {
        file.access().close();
    }
}
