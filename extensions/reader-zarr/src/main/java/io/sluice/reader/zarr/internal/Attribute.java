package io.sluice.reader.zarr.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.array.Json;
import io.sluice.support.bytes.JsonNodes;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An attribute as a typed value. One that no type holds exactly, such as a list of numbers and words, is its JSON text. */
record Attribute(Type type, @Nullable Object value, int bytes) implements Serializable {
    static Attribute of(JsonNode json) {
        String text = json.toString();
        try {
            Attribute typed = new Attribute(typeOf(json), Json.toJava(json), text.length());
            // Building it tells whether each integer among floats is exact.
            return new Attribute(
                    typed.type, typed.value, (int) typed.repeat(typed.type, 1).byteSize());
        } catch (DataException noType) {
            return new Attribute(Type.STRING, text, text.length());
        }
    }

    /** The value in a type that holds its own. */
    Column repeat(Type wider, int rows) {
        return Column.repeat(wider, value, rows);
    }

    private static Type typeOf(JsonNode json) {
        if (json.isArray()) {
            Schema items = Schema.of(Field.of("item", Type.NULL));
            for (JsonNode item : json) {
                items = items.unite(Schema.of(Field.of("item", typeOf(item))));
            }
            return Type.list(items.field(0).type());
        }
        if (json.isObject()) {
            if (json.isEmpty()) {
                throw new DataException("Parquet has no struct without fields");
            }
            return Type.struct(JsonNodes.properties(json).stream()
                    .map(member -> Field.of(member.getKey(), typeOf(member.getValue())))
                    .toList());
        }
        if (json.isIntegralNumber()) {
            return json.canConvertToLong() ? Type.INT64 : Type.UINT64;
        }
        if (json.isNumber()) {
            return Type.FLOAT64;
        }
        if (json.isBoolean()) {
            return Type.BOOLEAN;
        }
        return json.isNull() ? Type.NULL : Type.STRING;
    }
}
