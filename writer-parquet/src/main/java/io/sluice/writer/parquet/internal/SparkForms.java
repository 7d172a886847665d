package io.sluice.writer.parquet.internal;

import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The nearest form of each field that both Spark 3.5 and Spark 4 read from Parquet. */
final class SparkForms {
    private static final int MOST_DIGITS = 38;

    /** The fraction that a wide decimal keeps before its whole part gets any digit, as in Spark's own default type. */
    private static final int USUAL_SCALE = 18;

    private static final Set<String> REFUSED_ANNOTATIONS = Set.of("GEOMETRY", "GEOGRAPHY", "VARIANT", "INTERVAL");

    /** Where a refused annotation and its parameters, such as a CRS, are kept as plain metadata. */
    private static final String FORMER_ANNOTATION = "sluice:former_logical_type";

    private static final String TENSOR_EXTENSION = "arrow.fixed_shape_tensor";

    private SparkForms() {}

    static Field nearest(Field field) {
        Type type = nearest(field.type());
        // A tensor's shape is as true of wider elements.
        if (!hasRefusedAnnotation(field) && !field.metadata().containsValue(TENSOR_EXTENSION)) {
            return field.withType(type);
        }
        Map<String, String> metadata = new LinkedHashMap<>();
        field.metadata()
                .forEach((key, value) -> metadata.put(key.replace(Field.LOGICAL_TYPE, FORMER_ANNOTATION), value));
        return new Field(field.name(), type, field.nullable(), metadata);
    }

    private static Type nearest(Type type) {
        return type.kind().isNested()
                ? type.withFields(
                        type.fields().stream().map(SparkForms::nearest).toList())
                : nearestLeaf(type);
    }

    private static Type nearestLeaf(Type type) {
        Kind kind = type.kind();
        if (kind == Kind.TIMESTAMP && type.unit() == Unit.NANOS) {
            return type.zone().isPresent()
                    ? Type.timestamp(Unit.MICROS, type.zone().get())
                    : Type.timestamp(Unit.MICROS);
        }
        if (kind == Kind.DECIMAL && type.precision() > MOST_DIGITS) {
            int spare = MOST_DIGITS - (type.precision() - type.scale());
            return Type.decimal(MOST_DIGITS, Math.min(type.scale(), Math.max(spare, USUAL_SCALE)));
        }
        if (kind == Kind.TIME || kind == Kind.DURATION) {
            return Type.duration(Unit.MICROS);
        }
        return kind == Kind.FLOAT16 ? Type.FLOAT32 : kind == Kind.UUID ? Type.STRING : type;
    }

    private static boolean hasRefusedAnnotation(Field field) {
        return REFUSED_ANNOTATIONS.contains(field.metadata().getOrDefault(Field.LOGICAL_TYPE, ""));
    }

    /**
     * Whether Spark reads a field as it is. Every write asks, so this links no lambda.
     *
     * @param hasSparkSchema whether the footer has Spark's own schema, without which a duration is a bare number
     */
    static boolean isRead(Field field, boolean hasSparkSchema) {
        Type type = field.type();
        for (Field child : type.fields()) {
            if (!isRead(child, hasSparkSchema)) {
                return false;
            }
        }
        return !hasRefusedAnnotation(field)
                && nearestLeaf(type).equals(type)
                && (hasSparkSchema || type.kind() != Kind.DURATION)
                && namesAlikeIn(type.fields()).isEmpty();
    }

    /** The names that differ from another only in case, which Spark cannot tell apart. */
    static List<String> namesAlikeIn(List<Field> siblings) {
        Map<String, String> byLowerCase = new HashMap<>();
        List<String> alike = new ArrayList<>();
        for (Field field : siblings) {
            String earlier = byLowerCase.putIfAbsent(field.name().toLowerCase(Locale.ROOT), field.name());
            if (earlier != null) {
                alike.addAll(List.of(earlier, field.name()));
            }
        }
        return alike;
    }

    static void checkNames(List<Field> fields) {
        List<String> alike = namesAlikeIn(fields);
        if (!alike.isEmpty()) {
            throw new OptionException("Spark cannot tell " + Messages.quote(alike.get(0)) + " from "
                    + Messages.quote(alike.get(1)) + "; rename one, " + SparkArrangement.WAY_OUT);
        }
        fields.forEach(field -> checkNames(field.type().fields()));
    }
}
