package io.sluice.support.parquet;

import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.LogicalType;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.TimeUnit;

/**
 * The type of a stored leaf. An annotation that is unknown, or that its physical type cannot carry, is left aside.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/LogicalTypes.md">Logical Types</a>
 */
public final class LeafTypes {
    /** Months, days and milliseconds, each in 32 bits. */
    public static final int INTERVAL_BYTES = 12;

    private static final int MAX_PRECISION = 76;

    /** How a leaf's values are stored. */
    public enum Physical {
        BOOLEAN,
        INT32,
        INT64,
        INT96,
        FLOAT,
        DOUBLE,
        BYTE_ARRAY,
        FIXED_LEN_BYTE_ARRAY;

        public static Physical of(SchemaElement element) {
            return valueOf(element.getType().name());
        }
    }

    private LeafTypes() {}

    /** The bytes of one plain value, with a boolean as one; 0 for byte arrays. */
    public static int widthOf(SchemaElement element) {
        return switch (Physical.of(element)) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case BYTE_ARRAY -> 0;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    static Type of(SchemaElement element, Unit int96Unit) {
        Physical physical = Physical.of(element);
        if (physical == Physical.FIXED_LEN_BYTE_ARRAY && element.getType_length() <= 0) {
            throw Footer.corrupt(
                    "the column " + Messages.quote(element.getName()) + " has length " + element.getType_length());
        }
        Type annotated = annotatedType(element);
        if (annotated != null && carries(physical, widthOf(element), annotated)) {
            return annotated;
        }
        return switch (physical) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT32 -> Type.INT32;
            case INT64 -> Type.INT64;
            case INT96 -> Type.timestamp(int96Unit);
            case FLOAT -> Type.FLOAT32;
            case DOUBLE -> Type.FLOAT64;
            case BYTE_ARRAY -> Type.BINARY;
            case FIXED_LEN_BYTE_ARRAY -> Type.fixedBinary(element.getType_length());
        };
    }

    /** Whether the bounds in its statistics are in the order of the type that it is read as. */
    public static boolean hasKnownOrder(SchemaElement element) {
        Type annotated = annotatedType(element);
        if (annotated == null) {
            return !element.isSetLogicalType()
                    && !element.isSetConverted_type()
                    && Physical.of(element) != Physical.INT96;
        }
        return annotated.kind() != Kind.NULL && carries(Physical.of(element), widthOf(element), annotated);
    }

    /** Whether it has a logical type that is newer than this reader. */
    public static boolean hasUnknownType(SchemaElement element) {
        return element.isSetLogicalType() && !element.getLogicalType().isSet() && !element.isSetConverted_type();
    }

    public static boolean isInterval(SchemaElement element) {
        return Annotations.nameOf(element).equals(Annotations.INTERVAL)
                && element.isSetType()
                && Physical.of(element) == Physical.FIXED_LEN_BYTE_ARRAY
                && element.getType_length() == INTERVAL_BYTES;
    }

    private static @Nullable Type annotatedType(SchemaElement element) {
        return Annotations.hasLogicalType(element)
                ? logical(element)
                : element.isSetConverted_type() ? converted(element) : null;
    }

    private static boolean carries(Physical physical, int width, Type type) {
        return switch (type.kind()) {
            case NULL -> true;
            case STRING -> physical == Physical.BYTE_ARRAY;
            case DECIMAL ->
                List.of(Physical.INT32, Physical.INT64, Physical.BYTE_ARRAY, Physical.FIXED_LEN_BYTE_ARRAY)
                        .contains(physical);
            case UUID, FLOAT16 -> physical == Physical.FIXED_LEN_BYTE_ARRAY && width == type.byteWidth();
            case TIME -> physical == (type.unit() == Unit.MILLIS ? Physical.INT32 : Physical.INT64);
            default -> physical == (type.byteWidth() == Long.BYTES ? Physical.INT64 : Physical.INT32);
        };
    }

    private static @Nullable Type logical(SchemaElement element) {
        LogicalType logical = element.getLogicalType();
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> Type.STRING;
            case DECIMAL ->
                decimal(
                        element,
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case DATE -> Type.DATE;
            case TIME -> Type.time(unit(logical.getTIME().getUnit()));
            case TIMESTAMP -> {
                Unit unit = unit(logical.getTIMESTAMP().getUnit());
                yield logical.getTIMESTAMP().isIsAdjustedToUTC() ? Type.timestamp(unit, "UTC") : Type.timestamp(unit);
            }
            case INTEGER ->
                integer(logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
            case UNKNOWN -> Type.NULL;
            case UUID -> Type.UUID;
            case FLOAT16 -> Type.FLOAT16;
            default -> null;
        };
    }

    private static @Nullable Type converted(SchemaElement element) {
        return switch (element.getConverted_type()) {
            case UTF8, ENUM, JSON -> Type.STRING;
            case DECIMAL -> decimal(element, element.getPrecision(), element.getScale());
            case DATE -> Type.DATE;
            case TIME_MILLIS -> Type.time(Unit.MILLIS);
            case TIME_MICROS -> Type.time(Unit.MICROS);
            case TIMESTAMP_MILLIS -> Type.timestamp(Unit.MILLIS, "UTC");
            case TIMESTAMP_MICROS -> Type.timestamp(Unit.MICROS, "UTC");
            case INT_8 -> Type.INT8;
            case INT_16 -> Type.INT16;
            case INT_32 -> Type.INT32;
            case INT_64 -> Type.INT64;
            case UINT_8 -> Type.UINT8;
            case UINT_16 -> Type.UINT16;
            case UINT_32 -> Type.UINT32;
            case UINT_64 -> Type.UINT64;
            default -> null;
        };
    }

    private static Type decimal(SchemaElement element, int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new DataException(
                    "the column " + Messages.quote(element.getName()) + " is decimal(" + precision + ", " + scale
                            + "), but a decimal has 1 to 76 digits and a scale within them; write it again with fewer");
        }
        return Type.decimal(precision, scale);
    }

    private static Unit unit(TimeUnit unit) {
        if (!unit.isSet()) {
            throw new DataException("a time column has a unit that is not known; write it again in ms, us or ns");
        }
        return unit.isSetMILLIS() ? Unit.MILLIS : unit.isSetMICROS() ? Unit.MICROS : Unit.NANOS;
    }

    private static @Nullable Type integer(int bits, boolean signed) {
        return switch (bits) {
            case 8 -> signed ? Type.INT8 : Type.UINT8;
            case 16 -> signed ? Type.INT16 : Type.UINT16;
            case 32 -> signed ? Type.INT32 : Type.UINT32;
            case 64 -> signed ? Type.INT64 : Type.UINT64;
            default -> null;
        };
    }
}
