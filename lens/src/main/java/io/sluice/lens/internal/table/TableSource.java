package io.sluice.lens.internal.table;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.sluice.Flow;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.lens.internal.column.Times;
import io.sluice.lens.internal.run.ChunkSource;
import io.sluice.lens.internal.run.RowCounter;
import io.sluice.lens.internal.step.Need;
import io.sluice.lens.internal.step.Piece;
import io.sluice.lens.internal.step.Shapes;
import io.sluice.spi.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The chunks of a table: its properties, a chunk for each block of each group, and then its static values. */
public final class TableSource implements ChunkSource {
    public static final EntityPath PROPERTIES = new EntityPath(List.of("__properties"));

    private static final Timeline ROW_INDEX = new Timeline("row_index", TimeType.SEQUENCE);

    private record Pair(String first, String second) {}

    private final Pipeline table;
    private final Schema schema;
    private final List<String> warnings = new ArrayList<>();
    private final List<IndexScale> indexes;
    private final List<Timeline> timelines;
    private final Group statics;
    private final List<Group> groups;
    private final List<Chunk> properties;

    public TableSource(Pipeline table, TableSpec spec) {
        this.table = table;
        schema = table.schema();
        indexes = spec.indexes().stream()
                .map(index -> IndexScale.of(index, schema, warnings::add))
                .toList();
        timelines = indexes.isEmpty()
                ? List.of(ROW_INDEX)
                : indexes.stream().map(IndexScale::timeline).toList();
        Map<String, Field> staticColumns = new LinkedHashMap<>();
        spec.statics().forEach(name -> staticColumns.put(name, schema.field(name)));
        statics = new Group(spec.prefix(), staticColumns, false);
        groups = Group.of(schema, spec);
        properties = propertiesOf(schema.metadata());
    }

    private static List<Chunk> propertiesOf(Map<String, String> metadata) {
        List<Pair> pairs = new TreeMap<>(metadata)
                .entrySet().stream()
                        .filter(entry -> !entry.getKey().equals("ARROW:schema"))
                        .map(entry -> new Pair(entry.getKey(), entry.getValue()))
                        .toList();
        Type type = Type.list(Type.struct(Field.of("first", Type.STRING), Field.of("second", Type.STRING)));
        ChunkSchema schema = new ChunkSchema(PROPERTIES, List.of(), List.of(Component.single("file_metadata", type)));
        return pairs.isEmpty()
                ? List.of()
                : List.of(new Chunk(schema, List.of(), List.of(Column.of(type, List.of(pairs)))));
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Shapes shapes() {
        List<ChunkSchema> schemas = new ArrayList<>(Lists.transform(properties, Chunk::schema));
        groups.forEach(group -> schemas.add(group.schema(timelines)));
        if (!statics.columns().isEmpty()) {
            schemas.add(statics.schema(List.of()));
        }
        return new Shapes(schemas, false);
    }

    /** Whether its timeline counts rows. */
    public boolean numbersRows() {
        return indexes.isEmpty();
    }

    @Override
    public Flow<Piece> open(long firstRow, Function<ChunkSchema, Need> needs, RunListener listener) {
        List<Group> needed = groups.stream()
                .flatMap(group -> group.needed(timelines, needs).stream())
                .toList();
        Operator<Supplier<List<Piece>>, Piece> build =
                (planned, output) -> planned.get().forEach(output);
        Flow<Piece> rows = projected(needed)
                .flow()
                .then(RowCounter::new)
                .then(() -> new Planner(firstRow, needed))
                .then(() -> build);
        return Flow.merge(List.of(Flow.of(Lists.transform(properties, Piece::of)), rows));
    }

    private Pipeline projected(List<Group> needed) {
        Set<Field> read = new HashSet<>(statics.columns().values());
        indexes.forEach(index -> read.add(index.column()));
        needed.forEach(group -> read.addAll(group.columns().values()));
        if (read.size() == schema.size()) {
            return table;
        }
        // Even with no column to read, the rows are counted.
        List<Field> fields = read.isEmpty()
                ? schema.fields().subList(0, 1)
                : schema.fields().stream().filter(read::contains).toList();
        return table.select(fields.stream().map(Field::name).toArray(String[]::new));
    }

    /** A callback's blocks may have narrower types than the table, or lack a column. */
    private static Column columnOf(Block block, Field field) {
        int index = block.schema().indexOf(field.name());
        return index < 0
                ? Column.nulls(field.type(), block.rowCount())
                : block.column(index).cast(field.type());
    }

    /** Takes the static values from the first row, and leaves the making of chunks to any thread. */
    private final class Planner implements Operator<RowCounter.Counted, Supplier<List<Piece>>> {
        private final long rowsBefore;
        private final List<Group> needed;
        private final List<ChunkSchema> schemas;
        private List<StaticValue> firstValues = List.of();

        Planner(long rowsBefore, List<Group> needed) {
            this.rowsBefore = rowsBefore;
            this.needed = needed;
            schemas = needed.stream().map(group -> group.schema(timelines)).toList();
        }

        @Override
        public boolean isOrdered() {
            return true;
        }

        @Override
        public void apply(RowCounter.Counted rows, Consumer<Supplier<List<Piece>>> output) {
            Block block = rows.block();
            long firstRow = rows.firstRow();
            IntFunction<String> places = rows.places();
            if (firstRow == 0) {
                firstValues = statics.columns().values().stream()
                        .map(field ->
                                new StaticValue(field, columnOf(block, field).take(new int[1]), places.apply(0)))
                        .toList();
            }
            List<StaticValue> expected = firstValues;
            output.accept(() -> {
                expected.forEach(value -> value.check(columnOf(block, value.column()), places));
                List<Column> times = indexes.isEmpty()
                        ? List.of(Times.counting(rowsBefore + firstRow, block.rowCount()))
                        : indexes.stream()
                                .map(index -> index.times(columnOf(block, index.column()), places))
                                .toList();
                return IntStream.range(0, needed.size())
                        .mapToObj(i -> needed.get(i)
                                .chunkOf(schemas.get(i), times, block.rowCount(), field -> columnOf(block, field)))
                        .map(chunk -> new Piece(chunk, places))
                        .toList();
            });
        }

        @Override
        public Iterator<Supplier<List<Piece>>> finish() {
            return Iterators.singletonIterator(this::staticRow);
        }

        private List<Piece> staticRow() {
            if (firstValues.isEmpty()) {
                return List.of();
            }
            Chunk chunk =
                    new Chunk(statics.schema(List.of()), List.of(), Lists.transform(firstValues, StaticValue::value));
            return List.of(new Piece(chunk, row -> firstValues.get(0).place()));
        }
    }
}
