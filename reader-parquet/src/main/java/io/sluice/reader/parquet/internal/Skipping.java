package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.RowFilter;
import io.sluice.spi.RowFilter.Summary;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.LeafTypes.Physical;
import io.sluice.support.parquet.Node;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Rules rows out without decoding them: by a row group's statistics, then its dictionaries, then its page index. */
final class Skipping {
    private static final Summary UNKNOWN = new Summary(true, true, null, null);

    private final OpenFile file;
    private final RowFilter filter;
    private final Map<String, Node> leafByPath = new HashMap<>();

    Skipping(OpenFile file, RowFilter filter) {
        this.file = file;
        this.filter = filter;
        Set<String> seen = new HashSet<>();
        for (Node column : filter.columns().isEmpty() ? List.<Node>of() : file.columns()) {
            column.forEachLeaf(column.field().name(), (path, leaf) -> {
                // Names may hold dots, so two leaves can share a path; neither is then used.
                if (!seen.add(path)) {
                    leafByPath.remove(path);
                } else if (leaf.repetition() == 0 && filter.columns().contains(path)) {
                    leafByPath.put(path, leaf);
                }
            });
        }
    }

    RowFilter filter() {
        return filter;
    }

    /** The leaves of the filter's columns, by path. */
    Map<String, Node> leaves() {
        return leafByPath;
    }

    /** The parts of a range that may hold a row that passes. */
    List<RowRange> mayMatch(RowRange range) throws IOException {
        if (leafByPath.isEmpty()) {
            return List.of(range);
        }
        Map<String, Summary> summaries = new HashMap<>();
        leafByPath.forEach((path, leaf) -> summaries.put(
                path, ofChunk(leaf, file.describe(range.rowGroup(), leaf).getMeta_data())));
        if (!filter.mayMatch(summaries) || !filter.mayMatch(withDictionaries(summaries, range.rowGroup()))) {
            return List.of();
        }
        return byPages(range, summaries);
    }

    private Summary ofChunk(Node leaf, ColumnMetaData chunk) {
        Statistics statistics = chunk.getStatistics();
        if (statistics == null || !file.layout().writer().hasSoundStatistics(leaf)) {
            return UNKNOWN;
        }
        Column bounds = null;
        if (statistics.isSetMin_value() && statistics.isSetMax_value() && hasTypeOrder(leaf)) {
            bounds = boundsOf(leaf, statistics.getMin_value(), statistics.getMax_value());
        } else if (statistics.isSetMin() && statistics.isSetMax() && hasSignedOrder(leaf)) {
            bounds = boundsOf(leaf, statistics.getMin(), statistics.getMax());
        }
        boolean counted = statistics.isSetNull_count();
        return new Summary(
                !counted || statistics.getNull_count() != 0,
                !counted || statistics.getNull_count() != chunk.getNum_values(),
                bounds,
                null);
    }

    private boolean hasTypeOrder(Node leaf) {
        FileMetaData metadata = file.footer().outline();
        return LeafTypes.hasKnownOrder(leaf.stored())
                && leaf.column() < metadata.getColumn_ordersSize()
                && metadata.getColumn_orders().get(leaf.column()).isSet();
    }

    /** The old statistics compared everything as signed, which is right only for these. */
    private static boolean hasSignedOrder(Node leaf) {
        Physical physical = Physical.of(leaf.stored());
        boolean isNumber = physical != Physical.BYTE_ARRAY && physical != Physical.FIXED_LEN_BYTE_ARRAY;
        return isNumber
                && LeafTypes.hasKnownOrder(leaf.stored())
                && !leaf.type().kind().isUnsigned();
    }

    /** Null if they cannot be trusted. */
    private @Nullable Column boundsOf(Node leaf, byte[] min, byte[] max) {
        Column bounds = file.layout().writer().hasSoundBounds(leaf) ? decode(leaf, min, max) : null;
        return bounds == null || isReversed(bounds) || file.layout().calendar().moves(leaf, bounds) ? null : bounds;
    }

    /** The sign of a writer that compared in another order than the type's. */
    private static boolean isReversed(Column bounds) {
        if (bounds instanceof BytesColumn bytes) {
            return Arrays.compareUnsigned(bytes.data(), 0, bytes.end(0), bytes.data(), bytes.start(1), bytes.end(1))
                    > 0;
        }
        Kind kind = bounds.type().kind();
        return bounds instanceof FixedColumn numbers
                && ((kind.isInteger() && kind != Kind.UINT64) || kind.isTemporal())
                && numbers.getLong(0) > numbers.getLong(1);
    }

    /** A string's bounds may be cut inside a character, and are still bounds. */
    private static @Nullable Column decode(Node leaf, byte[] min, byte[] max) {
        int width = LeafTypes.widthOf(leaf.stored());
        byte[] both = Arrays.copyOf(min, min.length + max.length);
        System.arraycopy(max, 0, both, min.length, max.length);
        try {
            if (width == 0) {
                Type type = leaf.type().kind() == Kind.STRING ? Type.STRING : Type.BINARY;
                return Conversions.fromBytes(
                        leaf, new FlatBytesColumn(type, 2, null, new int[] {0, min.length, both.length}, both));
            }
            if (min.length != width || max.length != width) {
                return null;
            }
            Conversions.inPlace(leaf, width, both, 0, 2);
            Column bounds = Conversions.fromFixed(leaf, both, width, 2, null);
            boolean hasNan = bounds instanceof FixedColumn numbers
                    && leaf.type().kind().isFloat()
                    && (Double.isNaN(numbers.getDouble(0)) || Double.isNaN(numbers.getDouble(1)));
            return hasNan ? null : bounds;
        } catch (DataException notValues) {
            return null;
        }
    }

    private Map<String, Summary> withDictionaries(Map<String, Summary> summaries, int rowGroup) throws IOException {
        Map<String, Summary> richer = new HashMap<>(summaries);
        for (Map.Entry<String, Node> entry : leafByPath.entrySet()) {
            if (usesOnlyDictionary(file.describe(rowGroup, entry.getValue()).getMeta_data())) {
                Summary known = requireNonNull(summaries.get(entry.getKey()));
                try (LeafReader reader = new LeafReader(file, rowGroup, entry.getValue(), entry.getKey())) {
                    richer.put(
                            entry.getKey(),
                            new Summary(
                                    known.mayHaveNull(),
                                    known.mayHaveValue(),
                                    known.bounds(),
                                    reader.readDictionary().orElse(null)));
                } catch (DataException e) {
                    // Reading the rows meets it again, and says where.
                }
            }
        }
        return richer;
    }

    private static boolean usesOnlyDictionary(ColumnMetaData chunk) {
        Set<Encoding> indexed = EnumSet.of(Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY);
        if (chunk.getEncoding_statsSize() > 0) {
            return chunk.getEncoding_stats().stream()
                    .allMatch(pages ->
                            pages.getPage_type() == PageType.DICTIONARY_PAGE || indexed.contains(pages.getEncoding()));
        }
        // Without counts of pages, PLAIN may be the dictionary's own encoding or that of pages beside it.
        Set<Encoding> harmless = EnumSet.of(Encoding.PLAIN_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);
        return chunk.getEncodings().contains(Encoding.PLAIN_DICTIONARY) && harmless.containsAll(chunk.getEncodings());
    }

    /** Cuts the range wherever a page of any filtered column starts, and judges each piece. */
    private List<RowRange> byPages(RowRange range, Map<String, Summary> ofChunks) throws IOException {
        Map<String, NavigableMap<Long, Summary>> pagesByPath = new HashMap<>();
        TreeSet<Long> ends = new TreeSet<>(Set.of(range.to()));
        for (Map.Entry<String, Node> entry : leafByPath.entrySet()) {
            NavigableMap<Long, Summary> pages =
                    pagesOf(entry.getValue(), file.describe(range.rowGroup(), entry.getValue()));
            if (pages.containsKey(0L)) {
                pagesByPath.put(entry.getKey(), pages);
                ends.addAll(pages.subMap(range.from(), false, range.to(), false).keySet());
            }
        }
        List<RowRange> kept = new ArrayList<>();
        Map<String, Summary> summaries = new HashMap<>(ofChunks);
        long from = range.from();
        for (long end : ends) {
            long first = from;
            pagesByPath.forEach((path, pages) ->
                    summaries.put(path, requireNonNull(pages.floorEntry(first)).getValue()));
            if (filter.mayMatch(summaries)) {
                boolean joins = !kept.isEmpty() && kept.get(kept.size() - 1).to() == from;
                kept.add(new RowRange(
                        range.rowGroup(), joins ? kept.remove(kept.size() - 1).from() : from, end));
            }
            from = end;
        }
        return kept;
    }

    /** Each page's summary by its first row; none if the index is missing or unsound. */
    private NavigableMap<Long, Summary> pagesOf(Node leaf, ColumnChunk chunk) throws IOException {
        NavigableMap<Long, Summary> pages = new TreeMap<>();
        if (!chunk.isSetColumn_index_offset()
                || !chunk.isSetOffset_index_offset()
                || !hasTypeOrder(leaf)
                || !file.layout().writer().hasSoundStatistics(leaf)) {
            return pages;
        }
        InputStream columnBytes = indexBytes(chunk.getColumn_index_offset(), chunk.getColumn_index_length());
        InputStream offsetBytes = indexBytes(chunk.getOffset_index_offset(), chunk.getOffset_index_length());
        try {
            ColumnIndex index = Util.readColumnIndex(columnBytes);
            OffsetIndex offsets = Util.readOffsetIndex(offsetBytes);
            for (int page = 0; page < offsets.getPage_locationsSize(); page++) {
                pages.put(offsets.getPage_locations().get(page).getFirst_row_index(), ofPage(leaf, index, page));
            }
            return pages.size() == index.getNull_pagesSize() ? pages : new TreeMap<>();
        } catch (IOException | RuntimeException unsound) {
            return new TreeMap<>();
        }
    }

    private Summary ofPage(Node leaf, ColumnIndex index, int page) {
        long nulls = index.isSetNull_counts() ? index.getNull_counts().get(page) : -1;
        if (index.getNull_pages().get(page)) {
            // Writers that keep no statistics for a page, or find only NaN in it, have called it null too.
            return nulls > 0 && !leaf.type().kind().isFloat() ? new Summary(true, false, null, null) : UNKNOWN;
        }
        return new Summary(
                nulls != 0,
                true,
                boundsOf(
                        leaf,
                        bytesOf(index.getMin_values().get(page)),
                        bytesOf(index.getMax_values().get(page))),
                null);
    }

    private static byte[] bytesOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    private InputStream indexBytes(long offset, int length) throws IOException {
        boolean isInside =
                offset > 0 && length > 0 && offset + length <= file.footer().dataEnd();
        return new ByteArrayInputStream(
                isInside ? file.access().read(offset, file.limits().checkCell(length, "a page index")) : new byte[0]);
    }
}
