package io.sluice.lens.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.lens.internal.column.Times;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns chunks into tables that say what they are, and back. */
final class ChunkTables {
    static final String ENTITY = "sluice:entity";

    private static final String ROLE = "sluice:role";
    private static final String NAME = "sluice:name";
    private static final String TIME_TYPE = "sluice:timeType";
    private static final String ARITY = "sluice:arity";
    private static final String TYPE = "sluice:type";
    private static final int PORTABLE_DIGITS = 38;

    private ChunkTables() {}

    static Schema schemaOf(ChunkSchema chunks) {
        List<Field> fields = new ArrayList<>();
        Set<String> timeNames = new HashSet<>();
        for (Timeline timeline : chunks.timelines()) {
            timeNames.add(timeline.name());
            fields.add(described(timeline.name(), storedType(timeline.type()), "timeline", timeline.name())
                    .withNullable(false)
                    .withMetadata(TIME_TYPE, timeline.type().name().toLowerCase(Locale.ROOT)));
        }
        Set<String> taken = new HashSet<>(timeNames);
        chunks.components().forEach(component -> taken.add(component.name()));
        for (Component component : chunks.components()) {
            String column = component.name();
            while (timeNames.contains(component.name()) && !taken.add(column)) {
                column += "_";
            }
            Field field = described(column, component.cellType(), "component", component.name())
                    .withMetadata(ARITY, component.isMulti() ? "multi" : "single");
            // Whether the writer declares a fixed-size list as a plain one depends on the values.
            fields.add(
                    hasFixedList(component.type())
                            ? field.withMetadata(TYPE, component.type().toString())
                            : field);
        }
        return Schema.of(fields);
    }

    /**
     * The table for an engine with fewer types, such as Spark. It holds every value, and says what to cast back to. Times
     * in nanoseconds are plain numbers.
     */
    static Schema portableSchemaOf(ChunkSchema chunks) {
        List<Field> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Field field : schemaOf(chunks).fields()) {
            Type stored = portable(field.type());
            String column = field.name();
            while (!taken.add(column.toLowerCase(Locale.ROOT))) {
                column += "_";
            }
            Field portable = field.withName(column).withType(stored);
            int component = fields.size() - chunks.timelines().size();
            fields.add(
                    component < 0 || stored.equals(field.type())
                            ? portable
                            : portable.withMetadata(
                                    TYPE,
                                    chunks.components().get(component).type().toString()));
        }
        return Schema.of(fields);
    }

    private static Type portable(Type type) {
        return switch (type.kind()) {
            case TIME, DURATION -> Type.INT64;
            case TIMESTAMP -> type.unit() == Unit.NANOS ? Type.INT64 : type;
            case FLOAT16 -> Type.FLOAT32;
            case UUID -> Type.STRING;
            case DECIMAL -> type.precision() > PORTABLE_DIGITS ? Type.STRING : type;
            default ->
                type.withFields(type.fields().stream()
                        .map(field -> field.withType(portable(field.type())))
                        .toList());
        };
    }

    private static Field described(String column, Type type, String role, String name) {
        return Field.of(column, type).withMetadata(ROLE, role).withMetadata(NAME, name);
    }

    private static Type storedType(TimeType type) {
        return switch (type) {
            case SEQUENCE -> Type.INT64;
            case DURATION -> Type.duration(Unit.NANOS);
            case TIMESTAMP -> Type.timestamp(Unit.NANOS, "UTC");
        };
    }

    private static boolean hasFixedList(Type type) {
        return type.kind() == Kind.FIXED_LIST || type.fields().stream().anyMatch(field -> hasFixedList(field.type()));
    }

    static Block blockOf(Chunk chunk, Schema schema) {
        List<Column> columns = new ArrayList<>();
        for (Column time : chunk.times()) {
            FixedColumn numbers = (FixedColumn) time;
            columns.add(new FixedColumn(
                    schema.field(columns.size()).type(), time.size(), null, numbers.data(), numbers.start(0)));
        }
        for (Column cells : chunk.cells()) {
            columns.add(cells.cast(schema.field(columns.size()).type()));
        }
        return new Block(schema, chunk.rowCount(), columns);
    }

    static ChunkSchema chunksIn(Schema table) {
        try {
            List<Timeline> timelines = table.fields().stream()
                    .filter(ChunkTables::isTimeline)
                    .map(ChunkTables::timelineIn)
                    .toList();
            List<Component> components = table.fields().stream()
                    .filter(field -> !isTimeline(field))
                    .map(ChunkTables::componentIn)
                    .toList();
            return new ChunkSchema(EntityPath.parse(key(table.metadata(), ENTITY)), timelines, components);
        } catch (IllegalArgumentException | OptionException e) {
            throw new DataException(
                    "it is not a file of chunks: " + Messages.printable(String.valueOf(e.getMessage()))
                            + "; move it out of the folder",
                    e);
        }
    }

    private static String key(Map<String, String> metadata, String key) {
        String value = metadata.get(key);
        if (value == null) {
            throw new IllegalArgumentException("it lacks the key " + key);
        }
        return value;
    }

    private static boolean isTimeline(Field field) {
        return key(field.metadata(), ROLE).equals("timeline");
    }

    private static Timeline timelineIn(Field field) {
        TimeType type = TimeType.valueOf(key(field.metadata(), TIME_TYPE).toUpperCase(Locale.ROOT));
        checkArgument(
                field.type().equals(storedType(type)) || field.type().equals(Type.INT64), "its timeline is %s", field);
        return new Timeline(key(field.metadata(), NAME), type);
    }

    private static Component componentIn(Field field) {
        boolean isMulti = key(field.metadata(), ARITY).equals("multi");
        checkArgument(!isMulti || field.type().kind() == Kind.LIST, "its multi component is %s", field);
        Type stored = isMulti ? field.type().element().type() : field.type();
        Type type =
                field.metadata().containsKey(TYPE) ? restored(stored, Type.parse(key(field.metadata(), TYPE))) : stored;
        return new Component(key(field.metadata(), NAME), type, isMulti);
    }

    /** A type's spelling has its lengths and leaves, but not its fields' nullability and metadata. */
    private static Type restored(Type stored, Type spelled) {
        checkArgument(stored.fields().size() == spelled.fields().size(), "it holds %s, not %s", stored, spelled);
        List<Field> fields = IntStream.range(0, stored.fields().size())
                .mapToObj(i -> stored.fields()
                        .get(i)
                        .withType(restored(
                                stored.fields().get(i).type(),
                                spelled.fields().get(i).type())))
                .toList();
        return (spelled.kind() == Kind.FIXED_LIST || !spelled.kind().isNested() ? spelled : stored).withFields(fields);
    }

    /** The columns of a table that hold some of its chunks' timelines and components. */
    static String[] columnsFor(ChunkSchema wanted, Schema table) {
        return table.fields().stream()
                .filter(field -> isTimeline(field)
                        || wanted.component(key(field.metadata(), NAME)).isPresent())
                .map(Field::name)
                .toArray(String[]::new);
    }

    static Chunk chunkOf(Block block, ChunkSchema schema) {
        List<Column> times = new ArrayList<>();
        List<Column> cells = new ArrayList<>();
        for (int i = 0; i < block.schema().size(); i++) {
            if (isTimeline(block.schema().field(i))) {
                times.add(Times.scale(block.column(i), 1, false));
            } else {
                cells.add(block.column(i)
                        .cast(schema.components().get(cells.size()).cellType()));
            }
        }
        return new Chunk(schema, times, cells);
    }
}
