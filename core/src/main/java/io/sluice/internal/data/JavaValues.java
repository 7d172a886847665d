package io.sluice.internal.data;

import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads stored values as Java objects. */
public final class JavaValues {
    private JavaValues() {}

    public static @Nullable Object get(Column column, int row) {
        if (column.isNull(row)) {
            return null;
        }
        if (column instanceof FixedColumn fixed) {
            return fixed(fixed, row);
        }
        if (column instanceof BytesColumn bytes) {
            boolean isText = column.type().kind() == Kind.STRING;
            return isText ? bytes.getString(row) : Arrays.copyOfRange(bytes.data(), bytes.start(row), bytes.end(row));
        }
        if (column instanceof ListColumn lists) {
            return column.type().kind() == Kind.MAP ? map(lists, row) : list(lists, row);
        }
        if (column instanceof StructColumn structs) {
            return named(column.type().fields(), structs.children(), row);
        }
        return ((BooleanColumn) column).getBoolean(row);
    }

    private static Object fixed(FixedColumn column, int row) {
        Type type = column.type();
        return switch (type.kind()) {
            case INT64, UINT32 -> Long.valueOf(column.getLong(row));
            case UINT64 -> Numbers.unsigned(column.getLong(row));
            case FLOAT16, FLOAT32 -> Float.valueOf((float) column.getDouble(row));
            case FLOAT64 -> Double.valueOf(column.getDouble(row));
            case DECIMAL -> Numbers.exact(column, row);
            case FIXED_BINARY -> Arrays.copyOfRange(column.data(), column.start(row), column.start(row + 1));
            case UUID -> uuid(column, row);
            case DATE -> LocalDate.ofEpochDay(column.getLong(row));
            case TIME -> Times.time(column.getLong(row), type.unit());
            case TIMESTAMP -> {
                LocalDateTime value = Times.dateTime(column.getLong(row), type.unit());
                yield type.zone().isPresent() ? value.toInstant(ZoneOffset.UTC) : value;
            }
            case DURATION -> Times.duration(column.getLong(row), type.unit());
            default -> Integer.valueOf((int) column.getLong(row));
        };
    }

    static UUID uuid(FixedColumn column, int row) {
        ByteBuffer bytes = ByteBuffer.wrap(column.data(), column.start(row), 16);
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    private static List<@Nullable Object> list(ListColumn lists, int row) {
        List<@Nullable Object> values = new ArrayList<>(lists.end(row) - lists.start(row));
        for (int element = lists.start(row); element < lists.end(row); element++) {
            values.add(get(lists.elements(), element));
        }
        return Collections.unmodifiableList(values);
    }

    private static Map<@Nullable Object, @Nullable Object> map(ListColumn maps, int row) {
        List<Column> entry = ((StructColumn) maps.elements()).children();
        Map<@Nullable Object, @Nullable Object> values = new LinkedHashMap<>();
        for (int element = maps.start(row); element < maps.end(row); element++) {
            values.put(get(entry.get(0), element), get(entry.get(1), element));
        }
        if (values.size() < maps.end(row) - maps.start(row)) {
            throw Records.repeatedKey();
        }
        return Collections.unmodifiableMap(values);
    }

    static Map<String, @Nullable Object> named(List<Field> fields, List<Column> columns, int row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            values.put(fields.get(i).name(), get(columns.get(i), row));
        }
        return Collections.unmodifiableMap(values);
    }
}
