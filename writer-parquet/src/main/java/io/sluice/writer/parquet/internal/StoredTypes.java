package io.sluice.writer.parquet.internal;

import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.spi.Messages;
import java.math.BigInteger;
import java.util.UUID;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The Parquet type of each field. */
final class StoredTypes {
    private static final int INT32_DIGITS = 9;
    private static final int INT64_DIGITS = 18;

    private StoredTypes() {}

    static Type of(Field field) {
        Repetition repetition = field.nullable() ? Repetition.OPTIONAL : Repetition.REQUIRED;
        return switch (field.type().kind()) {
            case STRUCT ->
                Types.buildGroup(repetition).addFields(childrenOf(field)).named(field.name());
            case LIST, FIXED_LIST ->
                Types.buildGroup(repetition)
                        .as(LogicalTypeAnnotation.listType())
                        .addField(Types.repeatedGroup()
                                .addFields(childrenOf(field))
                                .named("list"))
                        .named(field.name());
            case MAP ->
                Types.buildGroup(repetition)
                        .as(LogicalTypeAnnotation.mapType())
                        .addField(Types.repeatedGroup()
                                .addFields(childrenOf(field.type().element()))
                                .named("key_value"))
                        .named(field.name());
            // Every reader knows the type's own order; the newer one for floats makes older readers drop statistics.
            default ->
                Types.primitive(physicalOf(field), repetition)
                        .length(lengthOf(field))
                        .as(annotationOf(field))
                        .columnOrder(ColumnOrder.typeDefined())
                        .named(field.name());
        };
    }

    private static Type[] childrenOf(Field field) {
        if (field.type().fields().isEmpty()) {
            throw new OptionException("Parquet cannot store " + Messages.quote(field.name())
                    + ", a struct with no fields; drop it, or cast it to string");
        }
        return field.type().fields().stream().map(StoredTypes::of).toArray(Type[]::new);
    }

    private static PrimitiveTypeName physicalOf(Field field) {
        return switch (field.type().kind()) {
            case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case FLOAT32 -> PrimitiveTypeName.FLOAT;
            case FLOAT64 -> PrimitiveTypeName.DOUBLE;
            case STRING, BINARY -> PrimitiveTypeName.BINARY;
            case FLOAT16, UUID, FIXED_BINARY -> PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
            case INT64, UINT64, TIMESTAMP, DURATION -> PrimitiveTypeName.INT64;
            case TIME -> unitOf(field) == TimeUnit.MILLIS ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64;
            case DECIMAL -> decimalOf(field.type().precision());
            default -> PrimitiveTypeName.INT32;
        };
    }

    private static PrimitiveTypeName decimalOf(int precision) {
        if (precision <= INT32_DIGITS) {
            return PrimitiveTypeName.INT32;
        }
        return precision <= INT64_DIGITS ? PrimitiveTypeName.INT64 : PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    }

    private static int lengthOf(Field field) {
        if (physicalOf(field) != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
            return 0;
        }
        boolean isDecimal = field.type().kind() == Kind.DECIMAL;
        return isDecimal
                ? BigInteger.TEN.pow(field.type().precision()).bitLength() / Byte.SIZE + 1
                : field.type().byteWidth();
    }

    private static @Nullable LogicalTypeAnnotation annotationOf(Field field) {
        Kind kind = field.type().kind();
        return switch (kind) {
            case NULL -> LogicalTypeAnnotation.unknownType();
            case INT8, INT16, UINT8, UINT16, UINT32, UINT64 ->
                LogicalTypeAnnotation.intType(Byte.SIZE * field.type().byteWidth(), kind.isSigned());
            case FLOAT16 -> LogicalTypeAnnotation.float16Type();
            case DECIMAL ->
                LogicalTypeAnnotation.decimalType(
                        field.type().scale(), field.type().precision());
            case STRING -> LogicalTypeAnnotation.stringType();
            case UUID -> LogicalTypeAnnotation.uuidType();
            case DATE -> LogicalTypeAnnotation.dateType();
            case TIME -> LogicalTypeAnnotation.timeType(false, unitOf(field));
            case TIMESTAMP ->
                LogicalTypeAnnotation.timestampType(field.type().zone().isPresent(), unitOf(field));
            default -> null;
        };
    }

    private static TimeUnit unitOf(Field field) {
        return switch (field.type().unit()) {
            case SECONDS, MILLIS -> TimeUnit.MILLIS;
            case MICROS -> TimeUnit.MICROS;
            case NANOS -> TimeUnit.NANOS;
        };
    }
}
