package io.sluice.writer.parquet.internal;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.Encoding;

/**
 * Turns one leaf of each block into levels and values, and those into pages that end between rows.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#nested-encoding">Nested Encoding</a>
 */
final class LeafWriter {
    private static final int PAGE_BYTES = 1 << 20;

    /** Nulls and booleans take next to no bytes, but their levels take memory. */
    private static final int PAGE_ENTRIES = 1 << 18;

    /** About how much is added between two looks at the page's size. */
    private static final int STRIDE_BYTES = 64 << 10;

    /** The levels of a larger tensor are those of its parts, so that no pattern takes much memory. */
    private static final int LARGEST_PATTERN = 1 << 16;

    private final StoredSchema.Leaf leaf;
    private final Compressor compressor;
    private final PageStore store;
    private final FileFactory factory;
    private ValueEncoder values;
    private final LevelRuns repetitions;
    private final LevelRuns definitions;
    private final Field[] fields;
    private final int deepestFixedList;
    private final boolean holdsFloats;
    private final @Nullable BloomFilterBuilder bloomFilter;
    private final ZstdWindowPolicy window = new ZstdWindowPolicy();

    /** The column at each depth of the block being added. */
    private final Column[] columns;

    /** For each depth, its levels if it and all below it are fixed-size lists of numbers. Made when first needed. */
    private final Map<Integer, Optional<LevelPattern>> patterns = new HashMap<>();

    /** From this depth down, the block being added has only fixed-size lists and no null. */
    private int denseFrom;

    /** Each may wait for another thread to compress it. */
    private final List<Supplier<EncodedChunk.Page>> pages = new ArrayList<>();

    private int pageRows;
    private int pageEntries;
    private long pageNulls;
    private boolean sawNullFixedList;
    private boolean sawNewCategory;

    LeafWriter(StoredSchema.Leaf leaf, FileFactory factory, PageStore store, boolean hasBloomFilter) {
        bloomFilter = hasBloomFilter
                ? new BloomFilterBuilder(
                        leaf.element(), factory.plan().settings().get(ParquetWriteOptions.BLOOM_FILTER_FPP))
                : null;
        this.store = store;
        this.leaf = leaf;
        this.factory = factory;
        compressor = factory.compressor();
        values = ValueEncoder.of(leaf, factory);
        repetitions = new LevelRuns(leaf.repetition());
        definitions = new LevelRuns(leaf.definition());
        fields = leaf.fields().toArray(Field[]::new);
        columns = new Column[fields.length];
        holdsFloats = fields[fields.length - 1].type().kind().isFloat();
        deepestFixedList = IntStream.range(0, fields.length)
                .filter(depth -> fields[depth].type().kind() == Kind.FIXED_LIST)
                .max()
                .orElse(-1);
    }

    /** The index of the top-level column. */
    int column() {
        return leaf.steps().get(0);
    }

    boolean sawNewCategory() {
        return sawNewCategory || values.sawNewCategory();
    }

    boolean sawNullFixedList() {
        return sawNullFixedList;
    }

    void add(Block block) {
        columns[0] = block.column(column());
        for (int depth = 1; depth < columns.length; depth++) {
            Column parent = columns[depth - 1];
            columns[depth] = parent instanceof ListColumn list
                    ? list.elements()
                    : ((StructColumn) parent).children().get(leaf.steps().get(depth));
        }
        denseFrom = columns.length;
        while (denseFrom > 0 && isDense(denseFrom - 1)) {
            denseFrom--;
        }
        try {
            int from = 0;
            while (from < block.rowCount()) {
                int to = strideEnd(from, block.rowCount());
                shred(0, from, to, 0, 0, 0);
                pageRows += to - from;
                from = to;
                if (values.pageBytes() >= PAGE_BYTES || pageEntries >= PAGE_ENTRIES) {
                    endPage(values.endPage(), /* isLast= */ false);
                }
            }
        } catch (DataException e) {
            throw e.at("column " + Messages.quote(leaf.path()));
        } finally {
            Arrays.fill(columns, null);
        }
    }

    private boolean isDense(int depth) {
        boolean isPartOfTensor =
                depth == columns.length - 1 || fields[depth].type().kind() == Kind.FIXED_LIST;
        return isPartOfTensor && (columns[depth].validity() == null || columns[depth].nullCount() == 0);
    }

    private int strideEnd(int from, int rows) {
        int count = Math.min(rows - from, STRIDE_BYTES / Long.BYTES);
        while (count > 1 && bytesOf(from, from + count) > 4 * STRIDE_BYTES) {
            count /= 2;
        }
        return from + count;
    }

    /** What the leaf holds for some top-level rows, found from offsets alone. */
    private long bytesOf(int fromRow, int toRow) {
        int from = fromRow;
        int to = toRow;
        for (Column column : columns) {
            if (column instanceof ListColumn list) {
                from = list.start(from);
                to = list.start(to);
            }
        }
        Column last = columns[columns.length - 1];
        if (last instanceof DictionaryColumn encoded) {
            return (to - from)
                    * (encoded.dictionary().byteSize() / encoded.dictionary().size());
        }
        return last instanceof FlatBytesColumn bytes
                ? bytes.start(to) - bytes.start(from)
                : (long) (to - from) * Math.max(1, last.type().byteWidth());
    }

    /**
     * Adds slots [from, to) of the column at a depth, a run of nulls or values at a time.
     *
     * @param firstRepetition the level of the first entry, which may start a row or an outer list
     * @param repetition the level of each later slot
     * @param definition the level that the parents have reached
     */
    private void shred(int depth, int from, int to, int firstRepetition, int repetition, int definition) {
        Bits validity = columns[depth].validity();
        int defined = fields[depth].nullable() ? definition + 1 : definition;
        int start = from;
        while (start < to) {
            int end = validity == null ? to : validity.runEnd(start, to);
            int first = start == from ? firstRepetition : repetition;
            if (validity == null || validity.get(start)) {
                shredPresent(depth, start, end, first, repetition, defined);
            } else if (defined == definition) {
                throw new DataException("it holds a null, but " + Messages.quote(fields[depth].name())
                        + " is declared not null; make the field nullable");
            } else {
                sawNullFixedList |= depth <= deepestFixedList;
                addEntries(end - start, first, repetition, definition);
                pageNulls += end - start;
            }
            start = end;
        }
    }

    private void shredPresent(int depth, int from, int to, int firstRepetition, int repetition, int definition) {
        if (depth == columns.length - 1) {
            addEntries(to - from, firstRepetition, repetition, definition);
            values.add(columns[depth], from, to);
            if (bloomFilter != null) {
                bloomFilter.add(columns[depth], from, to);
            }
        } else if (depth >= denseFrom && patternAt(depth, repetition).isPresent()) {
            shredTensors(
                    depth,
                    from,
                    to,
                    firstRepetition,
                    patternAt(depth, repetition).orElseThrow());
        } else if (columns[depth] instanceof ListColumn list) {
            for (int row = from; row < to; row++) {
                int first = row == from ? firstRepetition : repetition;
                if (list.start(row) == list.end(row)) {
                    addEntries(1, first, repetition, definition);
                    pageNulls++;
                } else {
                    shred(depth + 1, list.start(row), list.end(row), first, repetition + 1, definition + 1);
                }
            }
        } else {
            shred(depth + 1, from, to, firstRepetition, repetition, definition);
        }
    }

    /** Long innermost lists need no pattern: their levels are few runs. */
    private Optional<LevelPattern> patternAt(int depth, int repetition) {
        return patterns.computeIfAbsent(depth, unused -> {
            int[] shape = IntStream.range(depth, fields.length - 1)
                    .map(inner -> fields[inner].type().length())
                    .toArray();
            long size = Arrays.stream(shape).asLongStream().reduce(1, LongMath::saturatedMultiply);
            boolean pays = size > 0 && size <= LARGEST_PATTERN && shape[shape.length - 1] <= LevelRuns.SHORTEST_RUN;
            return pays ? Optional.of(new LevelPattern(shape, repetition, repetitions.width())) : Optional.empty();
        });
    }

    /** Adds whole tensors, with no work for each value or inner list. */
    private void shredTensors(int depth, int from, int to, int firstRepetition, LevelPattern pattern) {
        int first = from;
        for (int inner = depth; inner < columns.length - 1; inner++) {
            first = ((ListColumn) columns[inner]).start(first);
        }
        int count = (to - from) * pattern.tensorSize();
        repetitions.add(firstRepetition, pattern, count);
        definitions.add(leaf.definition(), count);
        pageEntries += count;
        values.add(columns[columns.length - 1], first, first + count);
    }

    private void addEntries(int count, int firstRepetition, int repetition, int definition) {
        repetitions.add(firstRepetition, 1);
        repetitions.add(repetition, count - 1);
        definitions.add(definition, count);
        pageEntries += count;
    }

    private void endPage(ValueEncoder.Encoded page, boolean isLast) {
        ByteSink levels = new ByteSink(64);
        repetitions.drainTo(levels);
        definitions.drainTo(levels);
        Supplier<EncodedChunk.Compressed> compression =
                compressor.prepare(levels, page.bytes(), window.expectsNoise(), store);
        Workers.Task<EncodedChunk.Compressed> bytes =
                isLast ? PageScheduler.now(compression) : factory.scheduler().start(compression);
        window.started(() -> holdsFloats
                && ZstdWindowPolicy.isNoise(
                        bytes.join().plainSize(), bytes.join().size()));
        int entries = pageEntries;
        int rows = pageRows;
        long nulls = pageNulls;
        Range range = page.range();
        Encoding encoding = page.encoding();
        pages.add(() -> new EncodedChunk.Page(bytes.join(), entries, rows, nulls, range, encoding));
        values.startPage();
        pageRows = 0;
        pageEntries = 0;
        pageNulls = 0;
    }

    /** Frees what the last chunk's pages were gathered in. */
    void dropBuffers() {
        sawNewCategory = sawNewCategory();
        values = ValueEncoder.of(leaf, factory);
    }

    EncodedChunk endChunk() {
        if (pageRows > 0) {
            endPage(pages.isEmpty() ? values.endOnlyPage() : values.endPage(), /* isLast= */ true);
        }
        ValueEncoder.Dictionary dictionary = values.endChunk();
        EncodedChunk.Compressed compressed = dictionary.entries() == 0
                ? null
                : compressor
                        .prepare(new ByteSink(0), dictionary.bytes(), /* isNoise= */ false, store)
                        .get();
        EncodedChunk chunk = new EncodedChunk(
                compressed,
                dictionary.entries(),
                pages.stream().map(Supplier::get).toList(),
                bloomFilter == null ? null : ByteBuffer.wrap(bloomFilter.drain()));
        pages.clear();
        return chunk;
    }
}
