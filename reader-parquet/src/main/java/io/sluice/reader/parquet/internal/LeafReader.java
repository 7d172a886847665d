package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.ByteSink;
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

    /** A few bytes of runs may stand for any number of levels, so they are decoded so many at a time. */
    private static final int LEVELS_AT_ONCE = 1 << 16;

    /** The leaf's own slots, and the levels that place them in its parents. */
    record Batch(Column values, Levels levels, int rows) {}

    private final Node leaf;
    private final String path;
    private final Limits limits;
    private final LegacyCalendar calendar;
    private final Pages pages;
    private final Levels levels;
    private final Values values;
    private final double entriesPerRow;
    private final long allowance;
    private final long mostEntries;
    private final long largestHeldPage;
    private long entriesAfterPage;

    private int pageEntries;
    private int pagePosition;
    private @Nullable HybridDecoder pageRepetitions;

    /** The repetition levels of the page's entries [decodedFrom, decodedTo). */
    private int[] repetitions = new int[0];

    private int decodedFrom;
    private int decodedTo;
    private @Nullable HybridDecoder pageDefinitions;

    private @Nullable PageValues pageValues;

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
        this.largestHeldPage = largestHeldPage;
        mostEntries = allowance / GroupSizes.entryBytes(leaf);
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

    /** Whether rows can be passed over without decoding them. */
    boolean skipsCheaply() {
        return leaf.repetition() == 0 && leaf.definedLevel() <= 1;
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
            if (picked == null) {
                skip();
                read = gather(rows);
            } else {
                pick(picked, rows);
            }
            if (isEnd && read == rows && rowsToSkip == 0 && (pagePosition < pageEntries || entriesAfterPage > 0)) {
                throw Footer.corrupt("it has more values than its row group has rows");
            }
            int slots = levels.leafSlots();
            return new Batch(calendar.rebase(leaf, values.finish(slots, levels.validity(leaf, slots))), levels, read);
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
            while (pagePosition == pageEntries) {
                nextPage(0);
            }
            take(1);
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
            if (skipsCheaply()) {
                skipInPage(rows);
            } else {
                rows = gather(Math.min(rows, ROWS_PER_DISCARD));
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
        return requireNonNull(pageValues).fitting(values, entries, allowance - values.weight());
    }

    private int gatherFlat(int rows) throws IOException {
        while (levels.count() < rows && !isFull()) {
            if (pagePosition == pageEntries) {
                nextPage(0);
            } else {
                take(step(Math.min(rows - levels.count(), pageEntries - pagePosition)));
            }
        }
        return levels.count();
    }

    /** A row ends only where the next starts, which may be on a later page. */
    private int gatherNested(int wanted) throws IOException {
        int rows = wanted;
        int started = 0;
        while (rows > 0 && (pagePosition < pageEntries || entriesAfterPage > 0)) {
            if (pagePosition == pageEntries) {
                nextPage(0);
                continue;
            }
            if (pagePosition == decodedTo) {
                decodeRepetitions();
            }
            int from = pagePosition - decodedFrom;
            if (started == 0 && repetitions[from] != 0) {
                throw Footer.corrupt("it starts in the middle of a row");
            }
            rows = isFull() ? started : rows;
            int limit = from + (started == rows ? decodedTo - pagePosition : step(decodedTo - pagePosition));
            int end = from;
            for (; end < limit && (repetitions[end] != 0 || started < rows); end++) {
                started += repetitions[end] == 0 ? 1 : 0;
            }
            limits.checkCell((long) Integer.BYTES * (levels.count() + end - from), "a row's levels");
            levels.setRepetitions(repetitions, from, end - from);
            take(end - from);
            if (end < limit) {
                return rows;
            }
        }
        if (started < rows) {
            throw tooFewValues();
        }
        return rows;
    }

    private void decodeRepetitions() {
        int count = Math.min(LEVELS_AT_ONCE, pageEntries - pagePosition);
        if (repetitions.length < count) {
            repetitions = new int[count];
        }
        requireNonNull(pageRepetitions).read(repetitions, 0, count, leaf.repetition() + 1);
        decodedFrom = pagePosition;
        decodedTo = pagePosition + count;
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
        if (pagePosition == pageEntries) {
            pages.finishStreamed();
        }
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
        decodedTo = 0;
        if (leaf.repetition() > 0 && entries > limits.cellBytes() / Integer.BYTES) {
            limits.checkCell((long) Integer.BYTES * entries, "a page's levels");
        }
        if (isTooLarge(header) && PageValues.streams(leaf, header.encoding())) {
            startStreamed(header);
        } else {
            startHeld(header);
        }
        return 0;
    }

    private boolean isTooLarge(PageHeader header) {
        return header.plainSize() > largestHeldPage && pages.canStream();
    }

    private void startHeld(PageHeader header) throws IOException {
        Span page = pages.read(header);
        if (header.sort == PageHeader.Sort.DATA_V2) {
            startLevelsV2(page, header);
        } else {
            pageRepetitions = levelsOf(page, leaf.repetition(), header::repetitionEncoding);
            pageDefinitions = levelsOf(page, leaf.definedLevel(), header::definitionEncoding);
        }
        pageValues = new PageValues(leaf, page, null, header.encoding(), new Transcoding(limits, pageEntries));
    }

    private void startStreamed(PageHeader header) throws IOException {
        ByteSink levelsV2 = new ByteSink(Pages.PADDING);
        StreamedPage page = pages.stream(header, levelsV2);
        Span held = new Span(levelsV2.array(), 0, levelsV2.size());
        if (header.sort == PageHeader.Sort.DATA_V2) {
            startLevelsV2(held, header);
        } else {
            pageRepetitions = levelsOf(page, leaf.repetition(), header::repetitionEncoding);
            pageDefinitions = levelsOf(page, leaf.definedLevel(), header::definitionEncoding);
        }
        pageValues = new PageValues(leaf, held, page, header.encoding(), new Transcoding(limits, pageEntries));
    }

    private void readDictionaryPage(PageHeader header) throws IOException {
        if (values instanceof ByteArrayValues bytes
                && isTooLarge(header)
                && header.plainSize() >= LargeDictionary.SMALLEST) {
            bytes.setDictionary(pages.stream(header, new ByteSink(0)), header.entries());
        } else {
            values.setDictionary(pages.read(header), header.entries());
        }
    }

    private PageHeader nextDataHeader() throws IOException {
        while (true) {
            PageHeader header = pages.nextHeader();
            if (header.sort == PageHeader.Sort.DATA || header.sort == PageHeader.Sort.DATA_V2) {
                return header;
            }
            if (header.sort == PageHeader.Sort.DICTIONARY) {
                readDictionaryPage(header);
            } else {
                pages.skipPage(header);
            }
        }
    }

    private void startLevelsV2(Span page, PageHeader header) {
        pageRepetitions = page.takeRuns(header.repetitionBytes(), bitWidth(leaf.repetition()));
        HybridDecoder definitions = page.takeRuns(header.definitionBytes(), bitWidth(leaf.definedLevel()));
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

    private @Nullable HybridDecoder levelsOf(StreamedPage page, int highest, Supplier<Encoding> encoding) {
        if (highest == 0) {
            return null;
        }
        Span stored = encoding.get() == Encoding.BIT_PACKED
                ? page.takeBytes(Math.toIntExact(((long) pageEntries * bitWidth(highest) + 7) / Byte.SIZE))
                : page.takeLevels();
        return levelsOf(stored, highest, encoding);
    }

    @Override
    public void close() {
        pages.close();
        values.release();
    }
}
