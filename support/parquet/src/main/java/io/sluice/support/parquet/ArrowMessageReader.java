package io.sluice.support.parquet;

import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** Reads the fields of an Arrow schema message. */
final class ArrowMessageReader {
    private final Limits limits;
    private int fieldCount;

    ArrowMessageReader(Limits limits) {
        this.limits = limits;
    }

    List<Field> read(ByteBuffer message) {
        return ArrowTable.fieldsOf(message).map(table -> field(table, 0)).toList();
    }

    private Field field(ArrowTable table, int depth) {
        limits.checkDepth(depth / 2);
        limits.checkColumns(++fieldCount / 4);
        List<Field> children =
                table.children().map(child -> field(child, depth + 1)).toList();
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
        if (ArrowMessageWriter.UUID_EXTENSION.equals(metadata.get(ArrowMessageWriter.EXTENSION_NAME))) {
            metadata.keySet().removeIf(key -> key.startsWith("ARROW:extension:"));
        }
        return new Field(table.name(), type, true, metadata);
    }
}
