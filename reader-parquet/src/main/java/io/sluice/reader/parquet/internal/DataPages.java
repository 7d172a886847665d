package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.NotInlined;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.Encoding;

/**
 * A place among the data pages of one column chunk. It decodes the entries there into a leaf's levels and values.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#data-pages">Data Pages</a>
 */
final class DataPages implements AutoCloseable {
    /** A few bytes of runs may stand for any number of levels, so they are decoded so many at a time. */
    private static final int LEVELS_AT_ONCE = 1 << 16;

    private final Node leaf;
    private final Limits limits;
    private final CreatedBy writer;
    private final Pages pages;
    private final Values values;
    private final long largestHeldPage;
    private final long chunkEntries;
    private long entriesAfterPage;

    private int pageEntries;
    private int pagePosition;
    private @Nullable RleBitPackingHybridDecoder pageRepetitions;
    private @Nullable RleBitPackingHybridDecoder pageDefinitions;
    private @Nullable PageValues pageValues;

    /** The repetition levels of the page's entries, up to {@code decodedTo}. */
    private final ListStarts starts = new ListStarts();

    private int decodedTo;

    /** Kept only for a writer that {@linkplain CreatedBy#carriesPrefixesOverPages carries prefixes over pages}. */
    private final ByteSink lastValue = new ByteSink(0);

    /** Pages larger than {@code largestHeldPage} are streamed. */
    DataPages(OpenFile file, int rowGroup, Node leaf, Values values, long largestHeldPage) {
        StoredChunk chunk = file.chunk(rowGroup, leaf);
        this.leaf = leaf;
        this.values = values;
        this.largestHeldPage = largestHeldPage;
        limits = file.limits();
        writer = file.projected().writer();
        pages = new Pages(file, rowGroup, leaf);
        chunkEntries = chunk.entries();
        entriesAfterPage = chunk.entries();
    }

    void lookAhead(@Nullable Lookahead lookahead) {
        pages.lookAhead(lookahead);
    }

    /** The entries that are left in this page. */
    int remaining() {
        return pageEntries - pagePosition;
    }

    boolean hasMore() {
        return pagePosition < pageEntries || entriesAfterPage > 0;
    }

    /** Gathers the dictionary that the chunk starts with as values, and returns how many those are; or else -1. */
    int gatherDictionary() throws IOException {
        PageHeader header = pages.nextHeader();
        if (header.type != PageHeader.Type.DICTIONARY) {
            return -1;
        }
        PageBuffer page = pages.read(header);
        int entries = header.entries();
        if (entries < 0 || entries > page.remaining()) {
            return -1;
        }
        values.begin(entries);
        values.addPlain(page, entries);
        return entries;
    }

    /** How many of some entries surely add no more than a weight to the values; at least one. */
    int fitting(int entries, long room) {
        return requireNonNull(pageValues).fitting(values, entries, room);
    }

    /** Adds entries of this page to the levels and the values. */
    void take(Levels levels, int entries) {
        int present = levels.add(pageDefinitions, entries);
        if (present > 0) {
            NotInlined.run(() -> requireNonNull(pageValues).moveInto(values, present));
        }
        pagePosition += entries;
        if (pagePosition == pageEntries) {
            pages.finishStreamed();
        }
    }

    /** Passes over entries of this page, for a leaf that has no levels but its own nulls. */
    void skip(int entries) {
        int present = pageDefinitions == null ? entries : pageDefinitions.skipBits(entries);
        if (present > 0) {
            requireNonNull(pageValues).skip(present);
        }
        pagePosition += entries;
    }

    /** Makes sure that the next entries' repetition levels are in {@link #starts()}, and returns of how many. */
    int decodeRepetitions() {
        if (pagePosition == decodedTo) {
            int count = Math.min(LEVELS_AT_ONCE, remaining());
            starts.clear();
            requireNonNull(pageRepetitions).readStarts(starts, pagePosition, count, leaf.repetition());
            decodedTo = pagePosition + count;
        }
        return decodedTo - pagePosition;
    }

    /** Their entries are counted from the start of the page. */
    ListStarts starts() {
        return starts;
    }

    int position() {
        return pagePosition;
    }

    static DataException tooFewValues() {
        return Footer.corrupt("it has fewer values than its row group has rows");
    }

    /** Moves on by one data page, and returns its rows if it is among those to skip and so was not even read. */
    @CanIgnoreReturnValue
    int next(long unwanted) throws IOException {
        return NotInlined.call(() -> start(unwanted));
    }

    private int start(long unwanted) throws IOException {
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
        boolean carriesPrefix = header.encoding() == Encoding.DELTA_BYTE_ARRAY && writer.carriesPrefixesOverPages();
        if (leaf.repetition() == 0 && entries <= unwanted && !carriesPrefix) {
            pages.skipPage(header);
            return entries;
        }
        pageEntries = entries;
        decodedTo = 0;
        if (leaf.repetition() > 0 && entries > limits.cellBytes() / Integer.BYTES) {
            limits.checkCell((long) Integer.BYTES * entries, "a page's levels");
        }
        if (!carriesPrefix && isTooLarge(header) && PageValues.streams(leaf, header.encoding())) {
            startStreamed(header);
        } else {
            startHeld(header, carriesPrefix);
        }
        return 0;
    }

    private boolean isTooLarge(PageHeader header) {
        return header.plainSize() > largestHeldPage && pages.canStream();
    }

    private void startHeld(PageHeader header, boolean carriesPrefix) throws IOException {
        PageBuffer page = pages.read(header);
        if (header.type == PageHeader.Type.DATA_V2) {
            startLevelsV2(page, header);
        } else {
            pageRepetitions = levelsOf(page, leaf.repetition(), header::repetitionEncoding);
            pageDefinitions = levelsOf(page, leaf.definedLevel(), header::definitionEncoding);
        }
        DeltaDecoder deltas = new DeltaDecoder(limits, pageEntries);
        if (carriesPrefix && page.remaining() > 0) {
            PageBuffer plain = deltas.byteArray(page, LeafTypes.widthOf(leaf.stored()), lastValue);
            pageValues = new PageValues(leaf, plain, null, Encoding.PLAIN, deltas);
        } else {
            pageValues = new PageValues(leaf, page, null, header.encoding(), deltas);
        }
    }

    private void startStreamed(PageHeader header) throws IOException {
        ByteSink levelsV2 = new ByteSink(Pages.PADDING);
        StreamedPage page = pages.stream(header, levelsV2);
        PageBuffer held = new PageBuffer(levelsV2.array(), 0, levelsV2.size());
        if (header.type == PageHeader.Type.DATA_V2) {
            startLevelsV2(held, header);
        } else {
            pageRepetitions = levelsOf(page, leaf.repetition(), header::repetitionEncoding);
            pageDefinitions = levelsOf(page, leaf.definedLevel(), header::definitionEncoding);
        }
        pageValues = new PageValues(leaf, held, page, header.encoding(), new DeltaDecoder(limits, pageEntries));
    }

    private void readDictionaryPage(PageHeader header) throws IOException {
        if (!(values instanceof ByteArrayValues bytes)) {
            PageBuffer page = pages.read(header);
            values.setDictionary(page, header.entries());
            if (values.keepsDictionaryPage()) {
                pages.disown(page);
            }
        } else if (isTooLarge(header) && header.plainSize() >= LargeDictionary.SMALLEST) {
            bytes.setDictionary(LargeDictionary.spill(pages.stream(header, new ByteSink(0)), header.entries()));
        } else if (LargeDictionary.suits(header.plainSize(), header.entries(), chunkEntries)) {
            PageBuffer page = pages.read(header);
            pages.disown(page);
            bytes.setDictionary(LargeDictionary.in(page, header.entries()));
        } else {
            values.setDictionary(pages.read(header), header.entries());
        }
    }

    private PageHeader nextDataHeader() throws IOException {
        while (true) {
            PageHeader header = pages.nextHeader();
            if (header.type == PageHeader.Type.DATA || header.type == PageHeader.Type.DATA_V2) {
                return header;
            }
            if (header.type == PageHeader.Type.DICTIONARY) {
                readDictionaryPage(header);
            } else {
                pages.skipPage(header);
            }
        }
    }

    private void startLevelsV2(PageBuffer page, PageHeader header) {
        pageRepetitions = page.takeRuns(header.repetitionBytes(), bitWidth(leaf.repetition()));
        RleBitPackingHybridDecoder definitions = page.takeRuns(header.definitionBytes(), bitWidth(leaf.definedLevel()));
        pageDefinitions = leaf.definedLevel() == 0 ? null : definitions;
    }

    private static int bitWidth(int highestLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highestLevel);
    }

    private @Nullable RleBitPackingHybridDecoder levelsOf(PageBuffer page, int highest, Supplier<Encoding> encoding) {
        if (highest == 0) {
            return null;
        }
        return encoding.get() == Encoding.BIT_PACKED
                ? BitPackedLevels.take(page, pageEntries, bitWidth(highest))
                : page.takeRuns(page.takeInt(), bitWidth(highest));
    }

    private @Nullable RleBitPackingHybridDecoder levelsOf(StreamedPage page, int highest, Supplier<Encoding> encoding) {
        if (highest == 0) {
            return null;
        }
        PageBuffer stored = encoding.get() == Encoding.BIT_PACKED
                ? page.takeBytes(BitPackedLevels.bytesOf(pageEntries, bitWidth(highest)))
                : page.takeLevels();
        return levelsOf(stored, highest, encoding);
    }

    @Override
    public void close() {
        pages.close();
    }
}
