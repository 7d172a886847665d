package io.sluice.support.parquet;

import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.support.arrow.FieldTable;
import io.sluice.support.arrow.SchemaWriter;
import io.sluice.support.bytes.UniqueNames;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the fields of an Arrow schema message, as far as they can add to Parquet's types. */
final class ArrowMessageReader {
    private final Limits limits;
    private int fieldCount;

    ArrowMessageReader(Limits limits) {
        this.limits = limits;
    }

    ArrowSchemas.Hints read(ByteBuffer message) {
        return new ArrowSchemas.Hints(fields(FieldTable.fieldsOf(message), 0), FieldTable.metadataOf(message));
    }

    /** A name that repeats is numbered, as it is in the stored schema. */
    private List<Field> fields(Stream<FieldTable> tables, int depth) {
        List<Field> fields = tables.map(table -> field(table, depth)).toList();
        List<String> names = UniqueNames.of(fields.stream().map(Field::name).toList());
        return IntStream.range(0, fields.size())
                .mapToObj(index -> fields.get(index).withName(names.get(index)))
                .toList();
    }

    private Field field(FieldTable table, int depth) {
        limits.checkDepth(depth / 2);
        limits.checkColumns(++fieldCount / 4);
        List<Field> children = fields(table.children(), depth + 1);
        Type type = switch (table.kind()) {
            case TIMESTAMP ->
                table.zone().map(zone -> Type.timestamp(table.unit(), zone)).orElse(Type.timestamp(table.unit()));
            case TIME -> Type.time(table.unit());
            case DURATION -> Type.duration(table.unit());
            case LIST -> Type.list(children.get(0));
            case FIXED_LIST -> Type.fixedList(children.get(0), table.length());
            case STRUCT -> Type.struct(children);
            case MAP ->
                Type.map(
                        children.get(0).type().fields().get(0),
                        children.get(0).type().fields().get(1));
            default -> Type.NULL;
        };
        Map<String, String> metadata = table.metadata();
        if (SchemaWriter.UUID_EXTENSION.equals(metadata.get(SchemaWriter.EXTENSION_NAME))) {
            metadata.keySet().removeIf(key -> key.startsWith("ARROW:extension:"));
        }
        // Another tool may have kept these keys and changed the type.
        metadata.remove(Field.DICTIONARY);
        table.indexType().ifPresent(index -> metadata.put(Field.DICTIONARY, index));
        if (table.isOrdered()) {
            metadata.putIfAbsent(Field.CATEGORIES, "[]");
        } else {
            metadata.remove(Field.CATEGORIES);
        }
        return new Field(table.name(), type, true, metadata);
    }
}
