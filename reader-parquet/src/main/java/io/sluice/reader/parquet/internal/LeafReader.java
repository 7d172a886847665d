package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.NotInlined;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one column chunk, some rows at a time. */
final class LeafReader implements AutoCloseable {
    private static final int ROWS_PER_DISCARD = 4096;

    /** The leaf's own slots, and the levels that place them in its parents. */
    record Batch(Column values, Levels levels, int rows) {}

    private final Node leaf;
    private final String path;
    private final Limits limits;
    private final LegacyCalendar calendar;
    private final DataPages pages;
    private final Levels levels;
    private final Values values;
    private final double entriesPerRow;
    private final long allowance;
    private final long mostEntries;

    private @Nullable Lookahead lookahead;

    /** Rows after the last one picked. Left for later, they may turn out to fill whole pages. */
    private long rowsToSkip;

    LeafReader(OpenFile file, int rowGroup, Node leaf, String path) {
        this(file, rowGroup, leaf, path, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /**
     * Opens a chunk.
     *
     * @param allowance a batch ends with the row in which its entries, or its values, pass so many bytes
     * @param largestHeldPage larger pages are streamed
     */
    LeafReader(OpenFile file, int rowGroup, Node leaf, String path, long allowance, long largestHeldPage) {
        this.allowance = allowance;
        mostEntries = allowance / GroupSizes.entryBytes(leaf);
        this.leaf = leaf;
        this.path = path;
        limits = file.limits();
        calendar = file.projected().calendar();
        levels = new Levels(leaf);
        values = Values.of(leaf, file);
        pages = new DataPages(file, rowGroup, leaf, values, largestHeldPage);
        entriesPerRow = (double) file.chunk(rowGroup, leaf).entries() / file.rowsIn(rowGroup);
    }

    /** Whether rows can be passed over without decoding them. */
    static boolean skipsCheaply(Node leaf) {
        return leaf.repetition() == 0 && leaf.definedLevel() <= 1;
    }

    /** Lets other threads read its pages ahead, whenever all their rows are wanted. */
    void lookAhead(Lookahead allowed) {
        lookahead = allowed.pages() == 0 ? null : allowed;
    }

    void passOver(long rows) {
        rowsToSkip += rows;
    }

    /**
     * Passes over some rows, and reads the next, or fewer if they are large and none are picked.
     *
     * @param picked the only ones of them to keep, in order, if the leaf is a top-level column; or null for all
     * @param isEnd whether they are the last of the row group
     */
    Batch read(long skipped, int rows, int @Nullable [] picked, boolean isEnd) {
        try {
            rowsToSkip += skipped;
            int read = rows;
            // Pages that may be passed over are not read ahead.
            pages.lookAhead(null);
            if (picked == null) {
                skip();
                pages.lookAhead(lookahead);
                read = gather(rows);
            } else {
                pick(picked, rows);
            }
            if (isEnd && read == rows && rowsToSkip == 0 && pages.hasMore()) {
                throw Footer.corrupt("it has more values than its row group has rows");
            }
            int slots = levels.leafSlots();
            Column column = NotInlined.call(() -> values.finish(slots, levels.validity(leaf, slots)));
            return new Batch(calendar.rebase(leaf, column), levels, read);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (DataException e) {
            throw e.at("column " + Messages.quote(path));
        } catch (IndexOutOfBoundsException | ArithmeticException | NegativeArraySizeException e) {
            throw new DataException("a page does not decode; the file is corrupt, so fetch or write it again", e)
                    .at("column " + Messages.quote(path));
        }
    }

    /** The dictionary that the chunk starts with, as a column. */
    Optional<Column> readDictionary() throws IOException {
        int entries = pages.gatherDictionary();
        return entries < 0 ? Optional.empty() : Optional.of(calendar.rebase(leaf, values.finish(entries, null)));
    }

    private void pick(int[] picked, int rows) throws IOException {
        levels.clear();
        values.begin(picked.length);
        int next = 0;
        for (int row : picked) {
            rowsToSkip += row - next;
            skip();
            while (pages.remaining() == 0) {
                pages.next(0);
            }
            pages.take(levels, 1);
            next = row + 1;
        }
        rowsToSkip += rows - next;
    }

    private void skip() throws IOException {
        while (rowsToSkip > 0) {
            if (pages.remaining() == 0) {
                int rowsOfSkippedPage = pages.next(rowsToSkip);
                rowsToSkip -= rowsOfSkippedPage;
            }
            int rows = (int) Math.min(rowsToSkip, pages.remaining());
            if (skipsCheaply(leaf)) {
                pages.skip(rows);
            } else {
                rows = gather(Math.min(rows, ROWS_PER_DISCARD));
            }
            rowsToSkip -= rows;
        }
    }

    /** Returns how many rows it took. */
    private int gather(int rows) throws IOException {
        levels.clear();
        if (leaf.repetition() == 0) {
            values.begin(rows);
            return gatherFlat(rows);
        }
        values.begin((int) Math.max(0, Math.min(1 << 20, Math.ceil(entriesPerRow * rows))));
        return gatherNested(rows);
    }

    private boolean isFull() {
        return values.weight() > allowance || levels.count() > mostEntries;
    }

    /** How many entries to take next. Only a step of one fills the batch, so its end does not depend on the steps. */
    private int step(int available) {
        int entries = (int) Math.min(available, Math.max(1, mostEntries - levels.count()));
        return pages.fitting(entries, allowance - values.weight());
    }

    private int gatherFlat(int rows) throws IOException {
        while (levels.count() < rows && !isFull()) {
            if (pages.remaining() == 0) {
                pages.next(0);
            } else {
                pages.take(levels, step(Math.min(rows - levels.count(), pages.remaining())));
            }
        }
        return levels.count();
    }

    /** A row ends only where the next starts, which may be on a later page. */
    private int gatherNested(int wanted) throws IOException {
        int rows = wanted;
        int started = 0;
        while (rows > 0 && pages.hasMore()) {
            if (pages.remaining() == 0) {
                pages.next(0);
                continue;
            }
            int decoded = pages.decodeRepetitions();
            ListStarts starts = pages.starts();
            int from = pages.position();
            int first = starts.firstFrom(from);
            if (started == 0 && (first == starts.size() || starts.entry(first) != from || starts.level(first) != 0)) {
                throw Footer.corrupt("it starts in the middle of a row");
            }
            rows = isFull() ? started : rows;
            int limit = from + (started == rows ? decoded : step(decoded));
            int available = starts.firstFrom(limit);
            int last = first;
            for (; last < available && (starts.level(last) != 0 || started < rows); last++) {
                started += starts.level(last) == 0 ? 1 : 0;
            }
            int end = last == available ? limit : starts.entry(last);
            limits.checkCell((long) Integer.BYTES * (levels.count() + end - from), "a row's levels");
            levels.addStarts(starts, first, last, from);
            pages.take(levels, end - from);
            if (end < limit) {
                return rows;
            }
        }
        if (started < rows) {
            throw DataPages.tooFewValues();
        }
        return rows;
    }

    @Override
    public void close() {
        pages.close();
        values.release();
    }
}
