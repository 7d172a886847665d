package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Reads one column chunk, some rows at a time. */
final class LeafReader implements AutoCloseable {
    private static final int ROWS_PER_DISCARD = 4096;

    /** The leaf's own slots, and the levels that place them in its parents. */
    record Batch(Column values, Levels levels) {}

    private final Node leaf;
    private final String path;
    private final Limits limits;
    private final LegacyCalendar calendar;
    private final Pages pages;
    private final Levels levels;
    private final Values values;
    private final double entriesPerRow;
    private long entriesAfterPage;

    private int pageEntries;
    private int pagePosition;
    private int[] pageRepetitions = new int[0];
    private @Nullable HybridDecoder pageDefinitions;

    private @Nullable PageValues pageValues;

    /** Rows after the last one picked. Left for later, they may turn out to fill whole pages. */
    private long rowsToSkip;

    LeafReader(OpenFile file, int rowGroup, Node leaf, String path) {
        StoredChunk chunk = file.chunk(rowGroup, leaf);
        this.leaf = leaf;
        this.path = path;
        limits = file.limits();
        calendar = file.layout().calendar();
        pages = new Pages(file, chunk);
        levels = new Levels(leaf);
        values = Values.of(leaf, limits);
        entriesAfterPage = chunk.entries();
        entriesPerRow = (double) entriesAfterPage / file.rowsIn(rowGroup);
    }

    Node node() {
        return leaf;
    }

    /**
     * Passes over some rows, and reads the next.
     *
     * @param picked the only ones of them to keep, in order, if the leaf is a top-level column; or null for all
     * @param isEnd whether they are the last of the row group
     */
    Batch read(long skipped, int rows, int @Nullable [] picked, boolean isEnd) {
        try {
            rowsToSkip += skipped;
            if (picked == null) {
                skip();
                gather(rows);
            } else {
                pick(picked, rows);
            }
            if (isEnd && rowsToSkip == 0 && (pagePosition < pageEntries || entriesAfterPage > 0)) {
                throw Footer.corrupt("it has more values than its row group has rows");
            }
            int slots = levels.leafSlots();
            return new Batch(calendar.rebase(leaf, values.finish(slots, levels.validity(leaf, slots))), levels);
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
        PageHeader header = pages.nextHeader();
        if (header.sort != PageHeader.Sort.DICTIONARY) {
            return Optional.empty();
        }
        Span page = pages.read(header);
        int entries = header.entries();
        if (entries < 0 || entries > page.remaining()) {
            return Optional.empty();
        }
        values.begin(entries);
        values.addPlain(page, entries);
        return Optional.of(calendar.rebase(leaf, values.finish(entries, null)));
    }

    private void pick(int[] picked, int rows) throws IOException {
        levels.clear();
        values.begin(picked.length);
        int next = 0;
        for (int row : picked) {
            rowsToSkip += row - next;
            skip();
            gatherFlat(1);
            next = row + 1;
        }
        rowsToSkip += rows - next;
    }

    private void skip() throws IOException {
        while (rowsToSkip > 0) {
            if (pagePosition == pageEntries) {
                int rowsOfSkippedPage = nextPage(rowsToSkip);
                rowsToSkip -= rowsOfSkippedPage;
            }
            int rows = (int) Math.min(rowsToSkip, pageEntries - pagePosition);
            if (leaf.repetition() == 0 && leaf.definedLevel() <= 1) {
                skipInPage(rows);
            } else {
                rows = Math.min(rows, ROWS_PER_DISCARD);
                gather(rows);
            }
            rowsToSkip -= rows;
        }
    }

    private void skipInPage(int rows) {
        int present = pageDefinitions == null ? rows : pageDefinitions.skipBits(rows);
        if (present > 0) {
            requireNonNull(pageValues).skip(present);
        }
        pagePosition += rows;
    }

    private void gather(int rows) throws IOException {
        levels.clear();
        if (leaf.repetition() == 0) {
            values.begin(rows);
            gatherFlat(rows);
        } else {
            values.begin((int) Math.max(0, Math.min(1 << 20, Math.ceil(entriesPerRow * rows))));
            gatherNested(rows);
        }
    }

    private void gatherFlat(int rows) throws IOException {
        int left = rows;
        while (left > 0) {
            if (pagePosition == pageEntries) {
                nextPage(0);
            }
            int taken = Math.min(left, pageEntries - pagePosition);
            take(taken);
            left -= taken;
        }
    }

    /** A row ends only where the next starts, which may be on a later page. */
    private void gatherNested(int rows) throws IOException {
        int unstarted = rows;
        while (rows > 0 && (pagePosition < pageEntries || entriesAfterPage > 0)) {
            if (pagePosition == pageEntries) {
                nextPage(0);
            }
            if (unstarted == rows && pagePosition < pageEntries && pageRepetitions[pagePosition] != 0) {
                throw Footer.corrupt("it starts in the middle of a row");
            }
            int end = pagePosition;
            for (; end < pageEntries && (pageRepetitions[end] != 0 || unstarted > 0); end++) {
                unstarted -= pageRepetitions[end] == 0 ? 1 : 0;
            }
            levels.setRepetitions(pageRepetitions, pagePosition, end - pagePosition);
            take(end - pagePosition);
            if (end < pageEntries) {
                return;
            }
        }
        if (unstarted > 0) {
            throw tooFewValues();
        }
    }

    private static DataException tooFewValues() {
        return Footer.corrupt("it has fewer values than its row group has rows");
    }

    private void take(int entries) {
        int present = levels.add(pageDefinitions, entries);
        if (present > 0) {
            requireNonNull(pageValues).moveInto(values, present);
        }
        pagePosition += entries;
    }

    /** Moves on by one data page, and returns its rows if it is among those to skip and so was not even read. */
    @CanIgnoreReturnValue
    private int nextPage(long unwanted) throws IOException {
        if (entriesAfterPage <= 0) {
            throw tooFewValues();
        }
        PageHeader header = nextDataHeader();
        int entries = header.entries();
        if (entries < 0 || entries > entriesAfterPage) {
            throw Footer.corrupt("a page claims " + entries + " values, where " + entriesAfterPage + " are left");
        }
        entriesAfterPage -= entries;
        pagePosition = 0;
        pageEntries = 0;
        if (leaf.repetition() == 0 && entries <= unwanted) {
            pages.skipPage(header);
            return entries;
        }
        pageEntries = entries;
        Span page = pages.read(header);
        if (header.sort == PageHeader.Sort.DATA_V2) {
            startLevelsV2(page, header);
        } else {
            setRepetitions(levelsOf(page, leaf.repetition(), header::repetitionEncoding));
            pageDefinitions = levelsOf(page, leaf.definedLevel(), header::definitionEncoding);
        }
        pageValues = new PageValues(leaf, page, header.encoding(), new Transcoding(limits, pageEntries));
        return 0;
    }

    private PageHeader nextDataHeader() throws IOException {
        while (true) {
            PageHeader header = pages.nextHeader();
            if (header.sort == PageHeader.Sort.DATA || header.sort == PageHeader.Sort.DATA_V2) {
                return header;
            }
            if (header.sort == PageHeader.Sort.DICTIONARY) {
                values.setDictionary(pages.read(header), header.entries());
            } else {
                pages.skipPage(header);
            }
        }
    }

    private void startLevelsV2(Span page, PageHeader header) {
        HybridDecoder repetitions = page.takeRuns(header.repetitionBytes(), bitWidth(leaf.repetition()));
        HybridDecoder definitions = page.takeRuns(header.definitionBytes(), bitWidth(leaf.definedLevel()));
        setRepetitions(leaf.repetition() == 0 ? null : repetitions);
        pageDefinitions = leaf.definedLevel() == 0 ? null : definitions;
    }

    private static int bitWidth(int highestLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highestLevel);
    }

    private @Nullable HybridDecoder levelsOf(Span page, int highest, Supplier<Encoding> encoding) {
        if (highest == 0) {
            return null;
        }
        return encoding.get() == Encoding.BIT_PACKED
                ? new Transcoding(limits, pageEntries).oldLevels(page, bitWidth(highest))
                : page.takeRuns(page.takeInt(), bitWidth(highest));
    }

    private void setRepetitions(@Nullable HybridDecoder decoder) {
        if (decoder == null) {
            return;
        }
        if (pageRepetitions.length < pageEntries) {
            pageRepetitions =
                    new int[limits.checkCell((long) Integer.BYTES * pageEntries, "a page's levels") / Integer.BYTES];
        }
        decoder.read(pageRepetitions, 0, pageEntries, leaf.repetition() + 1);
    }

    @Override
    public void close() {
        pages.close();
        values.release();
    }
}
