package io.sluice.reader.zarr.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.zarr.ZarrOptions;
import io.sluice.reader.zarr.internal.array.ArrayNode;
import io.sluice.reader.zarr.internal.array.SharedWork;
import io.sluice.reader.zarr.internal.array.ZarrArray;
import io.sluice.reader.zarr.internal.store.Store;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.UnitDataset;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.JsonNodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one store. Each is a unit.
 */
final class StoreTable implements UnitDataset {
    private static final long serialVersionUID = 1;
    private static final long BLOCK_BYTES = 4 << 20;
    private static final long MOST_BLOCK_BYTES = 16 << 20;

    private final Store store;
    private final List<String> paths = new ArrayList<>();
    private final SharedWork shared;
    private final long batchRows;
    private final RowBoundaries boundaries;
    private final Map<String, ZarrArray> arrays = new LinkedHashMap<>();

    /** In a table, the arrays without an axis, which repeat on each row. */
    private final Map<String, ZarrArray> scalars = new LinkedHashMap<>();

    /** In a table, where its episodes end, if that is known. */
    private final @Nullable RowBoundaries episodes;

    private final boolean isTable;
    private final Map<String, Attribute> constants = new LinkedHashMap<>();
    private final @Nullable String indexColumn;
    private final Schema schema;

    StoreTable(Store store, Selection asked, ReadRequest request, SharedWork shared) {
        this.store = store;
        this.shared = shared;
        batchRows = request.settings().find(ZarrOptions.ROW_BATCH_SIZE).orElse((long) Integer.MAX_VALUE);
        Hierarchy hierarchy = new Hierarchy(store, request.limits());
        Selection selection = asked.in(hierarchy);
        indexColumn = selection.indexColumn();
        isTable = selection.isTable();
        Map<String, ArrayNode> nodes = selection.arraysIn(hierarchy);
        List<ArrayNode> split = nodes.values().stream()
                .filter(node -> !isTable || node.shape().length > 0)
                .toList();
        String rowEnds = selection.rowEnds();
        if (rowEnds != null) {
            paths.add(rowEnds);
            RowBoundaries ends = RowBoundaries.at(hierarchy.array(rowEnds), split);
            episodes = isTable ? ends : null;
            boundaries = isTable ? ends.steps() : ends;
        } else {
            long length = isTable ? 1 : selection.sliceLength();
            episodes = null;
            boundaries = length > 0 ? RowBoundaries.every(length, split) : RowBoundaries.NONE;
        }
        nodes.forEach((name, node) -> {
            if (!request.projection().within(name).isEmpty()) {
                ZarrArray array = node.open();
                if (array.isScalar() && node.shape().length > 0 && !boundaries.isWhole()) {
                    throw new DataException(
                                    "it is one picture, which cannot be split; name the others with -r arrays=A,B")
                            .at(node.describe());
                }
                (isTable && array.isScalar() ? scalars : arrays).put(name, array);
                paths.add(node.path());
            }
        });
        if (!selection.attributes().isEmpty()) {
            addAttributes(hierarchy.attributes(), selection.attributes());
        }

        List<Field> fields = new ArrayList<>();
        Stream.ofNullable(indexColumn).forEach(name -> fields.add(Field.of(name, Type.INT64)));
        if (episodes != null) {
            fields.add(Field.of(Selection.EPISODE_INDEX, Type.INT64));
            fields.add(Field.of(Selection.FRAME_INDEX, Type.INT64));
        }
        for (String name : nodes.keySet()) {
            // One that is not needed keeps its name, so that a mistyped column can be matched with it.
            ZarrArray array = arrays.getOrDefault(name, scalars.get(name));
            fields.add(array == null ? Field.of(name, Type.NULL) : fieldOf(name, array, request));
        }
        constants.forEach((name, constant) -> fields.add(Field.of(name, constant.type())));
        schema = Schema.of(fields);
    }

    private void addAttributes(JsonNode stored, Map<String, String> selected) {
        selected.forEach((name, key) -> {
            if (!stored.has(key)) {
                List<String> known = JsonNodes.properties(stored).stream()
                        .map(Map.Entry::getKey)
                        .toList();
                throw OptionException.unknown("attribute of " + location(), key, known);
            }
            constants.put(name, Attribute.of(stored.get(key)));
        });
    }

    private Field fieldOf(String name, ZarrArray array, ReadRequest request) {
        boolean isStated = request.settings().find(ReadOptions.DTYPES).orElse(List.of()).stream()
                .anyMatch(field -> field.name().equals(name));
        long rows = Math.min(unitCount(), request.rowHint().orElse(Long.MAX_VALUE));
        boolean isText = !isStated && ByteStrings.areText(array, array.isScalar() ? 1 : boundaries.start(rows, array));
        Type type = isText ? array.typeWith(Type.STRING) : array.type();
        return array.tagged(
                Field.of(name, isTable && !array.isScalar() ? type.element().type() : type));
    }

    @Override
    public Location location() {
        return store.location();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long unitCount() {
        return boundaries.rows();
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(unitCount());
    }

    @Override
    public String fingerprint() {
        return store.fingerprint(paths);
    }

    /** What the rows take once decoded, as far as metadata tells. */
    @Override
    public long bytes(long from, long to) {
        long rowBytes = Long.BYTES;
        for (Attribute constant : constants.values()) {
            rowBytes += constant.bytes();
        }
        for (ZarrArray scalar : scalars.values()) {
            rowBytes += scalar.rowBytes();
        }
        long bytes = LongMath.saturatedMultiply(to - from, rowBytes);
        for (ZarrArray array : arrays.values()) {
            long length = boundaries.start(to, array) - boundaries.start(from, array);
            bytes = LongMath.saturatedAdd(bytes, LongMath.saturatedMultiply(length, array.rowBytes()));
        }
        return bytes;
    }

    /** How many rows are best kept together, because they share the chunks of the largest array. */
    @Override
    public long alignment() {
        return arrays.values().stream()
                .max(Comparator.comparingLong(ZarrArray::rowBytes))
                .map(boundaries::alignedRows)
                .orElse(1L);
    }

    /** Where the block that starts at a row should end. */
    @Override
    public long splitPoint(long from, long lastEnd) {
        long limit = from + Math.min(lastEnd - from, batchRows);
        long aligned = alignment();
        long end = from + 1;
        long last = limit;
        while (end < last) {
            long middle = last - (last - end) / 2;
            if (fitsInBlock(from, middle)) {
                end = middle;
            } else {
                last = middle - 1;
            }
        }
        long before = end - end % aligned;
        if (end == limit || before > from) {
            return end == limit ? end : before;
        }
        // Threads that share a chunk wait for each other, so a block takes all of it if it can.
        long after = Math.min(limit, before + aligned);
        return bytes(from, after) <= MOST_BLOCK_BYTES ? after : end;
    }

    /** Only the size of a chunk hints at the size of its values of any length, so a block takes no more than a chunk's. */
    private boolean fitsInBlock(long from, long to) {
        return bytes(from, to) <= BLOCK_BYTES
                && arrays.values().stream()
                        .filter(ZarrArray::isVariable)
                        .allMatch(array ->
                                boundaries.start(to, array) - boundaries.start(from, array) <= array.chunkRows());
    }

    @Override
    public BlockStream read(long from, long to) {
        // The rows, and the chunks that they are copied from.
        return BlockStream.taking(LongMath.saturatedMultiply(2, bytes(from, to)), new BlockStream() {
            private long next = from;

            @Override
            public @Nullable Block next(ReadContext context) {
                if (next == to) {
                    return null;
                }
                long start = next;
                next = splitPoint(start, start + Math.min(to - start, context.rowsWanted()));
                return block(start, next, context.workers());
            }
        });
    }

    private Block block(long from, long to, Workers workers) {
        int count = (int) (to - from);
        if (boundaries.rows() == 1) {
            checkWholeRow(workers);
        }
        List<Column> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            ZarrArray array = arrays.get(field.name());
            ZarrArray scalar = scalars.get(field.name());
            Attribute constant = constants.get(field.name());
            if (array != null) {
                columns.add(cast(slices(array, from, count, workers), field));
            } else if (scalar != null) {
                columns.add(cast(scalar.read(0, 1, workers, shared), field).take(new int[count]));
            } else if (constant != null) {
                columns.add(constant.repeat(field.type(), count));
            } else if (field.name().equals(indexColumn)) {
                columns.add(numbers(from, count, row -> row));
            } else if (episodes != null && field.name().equals(Selection.EPISODE_INDEX)) {
                columns.add(numbers(from, count, episodes::rowOf));
            } else if (episodes != null && field.name().equals(Selection.FRAME_INDEX)) {
                columns.add(numbers(from, count, episodes::placeOf));
            } else {
                columns.add(Column.nulls(field.type(), count));
            }
        }
        return new Block(schema, count, columns);
    }

    private void checkWholeRow(Workers workers) {
        long bytes = bytes(0, 1);
        if (bytes > workers.memoryBudget() / 3 * 4) {
            throw new DataException("as one row of " + bytes + " bytes it takes too much of the Java heap; split it"
                            + " with -r table=true or -r rowEnds=PATH, or raise -Xmx")
                    .at(location().toString());
        }
    }

    private Column slices(ZarrArray array, long from, int count, Workers workers) {
        long start = boundaries.start(from, array);
        Column values = array.read(start, boundaries.start(from + count, array), workers, shared);
        if (array.isScalar() || isTable) {
            return values;
        }
        int[] offsets = new int[count + 1];
        Arrays.setAll(offsets, row -> (int) (boundaries.start(from + row, array) - start));
        return ListColumn.of(array.type(), count, null, offsets, values);
    }

    private Column cast(Column column, Field field) {
        try {
            return column.cast(field.type());
        } catch (DataException e) {
            throw e.at(location() + ": column " + Messages.quote(field.name()));
        }
    }

    private static Column numbers(long from, int count, LongUnaryOperator ofRow) {
        ColumnBuilder numbers = ColumnBuilder.of(Type.INT64);
        for (int row = 0; row < count; row++) {
            numbers.addLong(ofRow.applyAsLong(from + row));
        }
        return numbers.build();
    }
}
