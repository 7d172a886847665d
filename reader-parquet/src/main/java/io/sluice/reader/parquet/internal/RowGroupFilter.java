package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.spi.RowFilter;
import io.sluice.spi.RowFilter.Summary;
import io.sluice.support.parquet.BloomFilters;
import io.sluice.support.parquet.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.Encoding;
import shaded.sluice.parquet.format.PageType;

/** Rules rows out without decoding them: by a row group's statistics, its Bloom filters, its dictionaries and its page index, in turn. */
final class RowGroupFilter {
    private final OpenFile file;
    private final RowFilter filter;
    private final ChunkStatistics statistics;
    private final Map<String, Node> leafByPath = new HashMap<>();

    RowGroupFilter(OpenFile file, RowFilter filter) {
        this.file = file;
        this.filter = filter;
        statistics = new ChunkStatistics(file);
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
        leafByPath.forEach((path, leaf) -> summaries.put(path, ofChunk(range.rowGroup(), leaf)));
        if (!filter.mayMatch(summaries) || !filter.mayMatch(withDictionaries(summaries, range.rowGroup()))) {
            return List.of();
        }
        return byPages(range, summaries);
    }

    private Summary ofChunk(int rowGroup, Node leaf) {
        ColumnMetaData chunk = file.describe(rowGroup, leaf).getMeta_data();
        Summary known = statistics.ofChunk(leaf, chunk);
        boolean hasBloomFilter = chunk.isSetBloom_filter_offset()
                && BloomFilters.canHash(leaf.stored(), leaf.type())
                && !file.projected().calendar().applies(leaf);
        return hasBloomFilter
                ? new Summary(
                        known.mayHaveNull(),
                        known.mayHaveValue(),
                        known.bounds(),
                        null,
                        new ChunkBloomFilter(file, rowGroup, leaf, chunk.getBloom_filter_offset()))
                : known;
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
                    new PageIndex(file, statistics).pagesOf(range.rowGroup(), entry.getValue());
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
}
