package io.sluice.spark.internal;

import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The Spark type that holds every value of each of Sluice's. */
final class SparkTypes {
    private static final int UINT64_DIGITS = 20;
    private static final int MOST_DIGITS = 38;

    private SparkTypes() {}

    static StructType of(Schema schema) {
        return structOf(schema.fields());
    }

    private static StructType structOf(List<Field> fields) {
        return new StructType(fields.stream()
                .map(field -> new StructField(field.name(), of(field), true, metadataOf(field)))
                .toArray(StructField[]::new));
    }

    private static Metadata metadataOf(Field field) {
        MetadataBuilder metadata = new MetadataBuilder();
        field.metadata().forEach(metadata::putString);
        if (isInNanos(field.type())) {
            metadata.putString("sluice:type", field.type().toString());
        }
        return metadata.build();
    }

    /** Spark counts microseconds, so nanoseconds stay plain numbers. */
    private static boolean isInNanos(Type type) {
        return type.kind().isTemporal() && type.kind() != Kind.DATE && type.unit() == Unit.NANOS;
    }

    /** What a stored integer is multiplied by. */
    static long factorOf(Type type) {
        return type.kind().isTemporal() && type.kind() != Kind.DATE && !isInNanos(type)
                ? Unit.MICROS.perSecond() / type.unit().perSecond()
                : 1;
    }

    /** Whether a Spark type is the one that a type has unless another is stated. */
    static boolean isShownAs(Type type, DataType shown) {
        return !hasWideDecimal(type) && DataType.equalsStructurally(of(Field.of("", type)), shown, true);
    }

    private static boolean hasWideDecimal(Type type) {
        return (type.kind() == Kind.DECIMAL && type.precision() > MOST_DIGITS)
                || type.fields().stream().anyMatch(field -> hasWideDecimal(field.type()));
    }

    private static DataType of(Field field) {
        Type type = field.type();
        if (isInNanos(type)) {
            return DataTypes.LongType;
        }
        return switch (type.kind()) {
            case NULL -> DataTypes.NullType;
            case BOOLEAN -> DataTypes.BooleanType;
            case INT8 -> DataTypes.ByteType;
            case INT16, UINT8 -> DataTypes.ShortType;
            case INT32, UINT16 -> DataTypes.IntegerType;
            case INT64, UINT32 -> DataTypes.LongType;
            case UINT64 -> DataTypes.createDecimalType(UINT64_DIGITS, 0);
            case FLOAT16, FLOAT32 -> DataTypes.FloatType;
            case FLOAT64 -> DataTypes.DoubleType;
            case DECIMAL -> decimalOf(field);
            case STRING, UUID -> DataTypes.StringType;
            case BINARY, FIXED_BINARY -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIME, DURATION -> DataTypes.createDayTimeIntervalType();
            case TIMESTAMP -> type.zone().isPresent() ? DataTypes.TimestampType : DataTypes.TimestampNTZType;
            case LIST, FIXED_LIST -> DataTypes.createArrayType(of(type.element().withName(field.name())));
            case STRUCT -> structOf(type.fields());
            case MAP ->
                DataTypes.createMapType(
                        of(type.element().type().fields().get(0)),
                        of(type.element().type().fields().get(1)));
        };
    }

    private static DataType decimalOf(Field field) {
        if (field.type().precision() > MOST_DIGITS) {
            throw new OptionException(Messages.quote(field.name()) + " is " + field.type()
                    + ", and Spark's decimals have at most " + MOST_DIGITS
                    + " digits; make it a string with dtypes, or leave it out with columnsToRead");
        }
        return DataTypes.createDecimalType(
                field.type().precision(), field.type().scale());
    }
}
