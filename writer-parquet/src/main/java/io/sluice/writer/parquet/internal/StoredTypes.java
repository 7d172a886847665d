package io.sluice.writer.parquet.internal;

import static shaded.sluice.parquet.format.Type.BOOLEAN;
import static shaded.sluice.parquet.format.Type.BYTE_ARRAY;
import static shaded.sluice.parquet.format.Type.DOUBLE;
import static shaded.sluice.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static shaded.sluice.parquet.format.Type.FLOAT;
import static shaded.sluice.parquet.format.Type.INT32;
import static shaded.sluice.parquet.format.Type.INT64;

import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import java.math.BigInteger;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.ConvertedType;
import shaded.sluice.parquet.format.DateType;
import shaded.sluice.parquet.format.DecimalType;
import shaded.sluice.parquet.format.Float16Type;
import shaded.sluice.parquet.format.IntType;
import shaded.sluice.parquet.format.LogicalType;
import shaded.sluice.parquet.format.MicroSeconds;
import shaded.sluice.parquet.format.MilliSeconds;
import shaded.sluice.parquet.format.NanoSeconds;
import shaded.sluice.parquet.format.NullType;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.StringType;
import shaded.sluice.parquet.format.TimeType;
import shaded.sluice.parquet.format.TimeUnit;
import shaded.sluice.parquet.format.TimestampType;
import shaded.sluice.parquet.format.UUIDType;

/** The Parquet type of each leaf, in both the old and the new annotation. */
final class StoredTypes {
    private static final int INT32_DIGITS = 9;
    private static final int INT64_DIGITS = 18;

    private StoredTypes() {}

    static void describe(Type type, SchemaElement element) {
        Kind kind = type.kind();
        element.setType(
                switch (kind) {
                    case BOOLEAN -> BOOLEAN;
                    case FLOAT32 -> FLOAT;
                    case FLOAT64 -> DOUBLE;
                    case STRING, BINARY -> BYTE_ARRAY;
                    case FLOAT16, UUID, FIXED_BINARY -> FIXED_LEN_BYTE_ARRAY;
                    case INT64, UINT64, TIMESTAMP, DURATION -> INT64;
                    case TIME -> isInMillis(type) ? INT32 : INT64;
                    case DECIMAL ->
                        type.precision() <= INT32_DIGITS
                                ? INT32
                                : type.precision() <= INT64_DIGITS ? INT64 : FIXED_LEN_BYTE_ARRAY;
                    default -> INT32;
                });
        if (element.getType() == FIXED_LEN_BYTE_ARRAY) {
            element.setType_length(
                    kind == Kind.DECIMAL
                            ? BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1
                            : type.byteWidth());
        }
        if (kind == Kind.DECIMAL) {
            element.setScale(type.scale()).setPrecision(type.precision());
        }
        element.setLogicalType(annotationOf(type)).setConverted_type(oldAnnotationOf(type));
    }

    private static @Nullable LogicalType annotationOf(Type type) {
        return switch (type.kind()) {
            case NULL -> LogicalType.UNKNOWN(new NullType());
            case INT8, INT16, UINT8, UINT16, UINT32, UINT64 ->
                LogicalType.INTEGER(new IntType(
                        (byte) (Byte.SIZE * type.byteWidth()), type.kind().isSigned()));
            case FLOAT16 -> LogicalType.FLOAT16(new Float16Type());
            case DECIMAL -> LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision()));
            case STRING -> LogicalType.STRING(new StringType());
            case UUID -> LogicalType.UUID(new UUIDType());
            case DATE -> LogicalType.DATE(new DateType());
            case TIME -> LogicalType.TIME(new TimeType(/* isAdjustedToUTC= */ false, unitOf(type)));
            case TIMESTAMP ->
                LogicalType.TIMESTAMP(new TimestampType(type.zone().isPresent(), unitOf(type)));
            default -> null;
        };
    }

    private static @Nullable ConvertedType oldAnnotationOf(Type type) {
        return switch (type.kind()) {
            case INT8 -> ConvertedType.INT_8;
            case INT16 -> ConvertedType.INT_16;
            case UINT8 -> ConvertedType.UINT_8;
            case UINT16 -> ConvertedType.UINT_16;
            case UINT32 -> ConvertedType.UINT_32;
            case UINT64 -> ConvertedType.UINT_64;
            case DECIMAL -> ConvertedType.DECIMAL;
            case STRING -> ConvertedType.UTF8;
            case DATE -> ConvertedType.DATE;
            case TIME -> byUnit(type, ConvertedType.TIME_MILLIS, ConvertedType.TIME_MICROS);
            case TIMESTAMP -> byUnit(type, ConvertedType.TIMESTAMP_MILLIS, ConvertedType.TIMESTAMP_MICROS);
            default -> null;
        };
    }

    private static @Nullable ConvertedType byUnit(Type type, ConvertedType millis, ConvertedType micros) {
        return isInMillis(type) ? millis : type.unit() == Unit.MICROS ? micros : null;
    }

    private static boolean isInMillis(Type type) {
        return type.unit() == Unit.SECONDS || type.unit() == Unit.MILLIS;
    }

    private static TimeUnit unitOf(Type type) {
        return switch (type.unit()) {
            case SECONDS, MILLIS -> TimeUnit.MILLIS(new MilliSeconds());
            case MICROS -> TimeUnit.MICROS(new MicroSeconds());
            case NANOS -> TimeUnit.NANOS(new NanoSeconds());
        };
    }
}
