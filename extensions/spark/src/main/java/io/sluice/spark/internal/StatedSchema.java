package io.sluice.spark.internal;

import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds the {@code dtypes} under which an input has the schema that a user, or a catalog, states. */
final class StatedSchema {
    private static final Map<DataType, Type> PLAIN = Map.of(
            DataTypes.BooleanType, Type.BOOLEAN,
            DataTypes.ByteType, Type.INT8,
            DataTypes.ShortType, Type.INT16,
            DataTypes.IntegerType, Type.INT32,
            DataTypes.LongType, Type.INT64,
            DataTypes.FloatType, Type.FLOAT32,
            DataTypes.DoubleType, Type.FLOAT64,
            DataTypes.BinaryType, Type.BINARY,
            DataTypes.DateType, Type.DATE,
            DataTypes.TimestampNTZType, Type.timestamp(Unit.MICROS));

    private final ZoneId zone = ZoneId.of(SQLConf.get().sessionLocalTimeZone(), ZoneId.SHORT_IDS);
    private final boolean isInUtc = zone.normalized().equals(ZoneOffset.UTC);
    private final String column;

    private StatedSchema(String column) {
        this.column = column;
    }

    /** Those of the stated columns that the input has in another type. */
    static List<Field> dtypes(Schema found, StructType stated) {
        List<Field> dtypes = new ArrayList<>();
        for (StructField wanted : stated.fields()) {
            Field field = found.field(indexOf(wanted.name(), found.fields()));
            Type type = new StatedSchema(field.name()).typeFor(wanted.dataType(), field.type());
            if (!type.equals(field.type())) {
                dtypes.add(field.withType(type));
            }
        }
        return dtypes;
    }

    /** The field of that name, or else the only one that differs from it in case. */
    static int indexOf(String name, List<Field> fields) {
        List<String> names = fields.stream().map(Field::name).toList();
        if (names.contains(name)) {
            return names.indexOf(name);
        }
        int[] alike = IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(name))
                .toArray();
        if (alike.length != 1) {
            throw OptionException.unknown("column", name, names);
        }
        return alike[0];
    }

    private Type typeFor(DataType wanted, Type found) {
        Kind kind = found.kind();
        if (wanted instanceof StructType struct) {
            return structFor(struct, found);
        }
        if (wanted instanceof ArrayType array) {
            return kind.isList()
                    ? found.withFields(List.of(fieldFor(array.elementType(), found.element())))
                    : Type.list(typeFor(array.elementType(), Type.NULL));
        }
        if (wanted instanceof MapType map) {
            return mapFor(map, found);
        }
        // A cast would round these, so BlockVector narrows them, and fails where a digit would change.
        boolean mayRound = (kind == Kind.FLOAT64 || kind == Kind.DECIMAL)
                && (wanted.equals(DataTypes.FloatType) || wanted.equals(DataTypes.DoubleType));
        return mayRound || SparkTypes.isShownAs(found, wanted) ? found : leafFor(wanted, found);
    }

    private Field fieldFor(DataType wanted, Field found) {
        return found.withType(typeFor(wanted, found.type()));
    }

    /** Fields that are not stated stay, and are not shown. */
    private Type structFor(StructType wanted, Type found) {
        if (found.kind() != Kind.STRUCT) {
            return Type.struct(Stream.of(wanted.fields())
                    .map(field -> Field.of(field.name(), typeFor(field.dataType(), Type.NULL)))
                    .toList());
        }
        List<Field> fields = new ArrayList<>(found.fields());
        for (StructField field : wanted.fields()) {
            int index = indexOf(field.name(), fields);
            fields.set(index, fieldFor(field.dataType(), fields.get(index)));
        }
        return found.withFields(fields);
    }

    private Type mapFor(MapType wanted, Type found) {
        if (found.kind() != Kind.MAP) {
            return Type.map(typeFor(wanted.keyType(), Type.NULL), typeFor(wanted.valueType(), Type.NULL));
        }
        Field entry = found.element();
        List<Field> parts = entry.type().fields();
        return found.withFields(List.of(entry.withType(
                Type.struct(fieldFor(wanted.keyType(), parts.get(0)), fieldFor(wanted.valueType(), parts.get(1))))));
    }

    private Type leafFor(DataType wanted, Type found) {
        Type type = PLAIN.get(wanted);
        if (wanted instanceof StringType) {
            type = Type.STRING;
        } else if (wanted instanceof DecimalType decimal) {
            type = Type.decimal(decimal.precision(), decimal.scale());
        } else if (wanted.equals(DataTypes.TimestampType)) {
            type = Type.timestamp(Unit.MICROS, found.zone().orElse(isInUtc ? "UTC" : zone.getId()));
        } else if (wanted.equals(DataTypes.createDayTimeIntervalType())) {
            type = found.kind() == Kind.TIME ? Type.time(Unit.MICROS) : Type.duration(Unit.MICROS);
        }
        if (type == null || hasTwoReadings(found, type)) {
            throw new OptionException(Messages.quote(column) + " holds " + found + ", which has no one reading as "
                    + wanted.catalogString()
                    + "; leave its type as it is and cast it in the query, or state it in dtypes");
        }
        return type;
    }

    /** A number has no unit, and a time without a zone may be in UTC or in the session's. */
    private boolean hasTwoReadings(Type from, Type to) {
        Kind source = from.kind();
        Kind target = to.kind();
        if (source == Kind.TIMESTAMP && (target == Kind.TIMESTAMP || target == Kind.DATE)) {
            return !isInUtc && from.zone().isPresent() != to.zone().isPresent();
        }
        return (source.isNumber() && target.isTemporal()) || (source.isTemporal() && target.isNumber());
    }
}
