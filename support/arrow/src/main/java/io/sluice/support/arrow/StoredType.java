package io.sluice.support.arrow;

import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;

/**
 * An Arrow type, apart from its children.
 *
 * @param scalar Sluice's type for a type without children, or that of a dictionary's indexes
 * @param width the bytes of a value, an offset, a view or an index
 * @param zeros how many zeros a decimal of negative scale leaves out
 * @param lacking its name if Sluice has no type for it, and else empty
 */
record StoredType(Layout layout, Type scalar, int width, int zeros, String lacking) {
    static final int VIEW_BYTES = 16;

    private static final int MOST_DIGITS = 76;

    private static StoredType of(Layout layout, Type scalar, int width) {
        return new StoredType(layout, scalar, width, 0, "");
    }

    private static StoredType fixed(Type type) {
        return of(Layout.FIXED, type, type.byteWidth());
    }

    private static StoredType lacking(Layout layout, String name) {
        return new StoredType(layout, Type.NULL, 0, 0, name);
    }

    static StoredType ofIndexes(String name) {
        Type index = integer(name).orElseThrow(() -> IpcInput.corrupt("a dictionary has indexes of " + name));
        return of(Layout.DICTIONARY, index, index.byteWidth());
    }

    static StoredType of(FieldTable table) {
        var field = table.field();
        return switch (field.typeType()) {
            case org.apache.arrow.flatbuf.Type.Null -> of(Layout.NULL, Type.NULL, 0);
            case org.apache.arrow.flatbuf.Type.Bool -> of(Layout.BOOLEAN, Type.BOOLEAN, 0);
            case org.apache.arrow.flatbuf.Type.Int -> integer((Int) field.type(new Int()));
            case org.apache.arrow.flatbuf.Type.FloatingPoint ->
                fixed(List.of(Type.FLOAT16, Type.FLOAT32, Type.FLOAT64)
                        .get(((FloatingPoint) field.type(new FloatingPoint())).precision()));
            case org.apache.arrow.flatbuf.Type.Decimal -> decimal((Decimal) field.type(new Decimal()));
            case org.apache.arrow.flatbuf.Type.Utf8 -> of(Layout.VARIABLE, Type.STRING, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeUtf8 -> of(Layout.VARIABLE, Type.STRING, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.Utf8View -> of(Layout.VIEW, Type.STRING, VIEW_BYTES);
            case org.apache.arrow.flatbuf.Type.Binary -> of(Layout.VARIABLE, Type.BINARY, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeBinary -> of(Layout.VARIABLE, Type.BINARY, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.BinaryView -> of(Layout.VIEW, Type.BINARY, VIEW_BYTES);
            case org.apache.arrow.flatbuf.Type.FixedSizeBinary -> fixedBinary(table);
            case org.apache.arrow.flatbuf.Type.Date -> {
                boolean isDays = ((Date) field.type(new Date())).unit() == DateUnit.DAY;
                yield of(Layout.FIXED, Type.DATE, isDays ? Integer.BYTES : Long.BYTES);
            }
            case org.apache.arrow.flatbuf.Type.Time -> time(table.unit(), ((Time) field.type(new Time())).bitWidth());
            case org.apache.arrow.flatbuf.Type.Timestamp ->
                fixed(table.zone()
                        .map(zone -> Type.timestamp(table.unit(), zone))
                        .orElse(Type.timestamp(table.unit())));
            case org.apache.arrow.flatbuf.Type.Duration -> fixed(Type.duration(table.unit()));
            case org.apache.arrow.flatbuf.Type.Interval -> lacking(Layout.FIXED, "interval");
            case org.apache.arrow.flatbuf.Type.List, org.apache.arrow.flatbuf.Type.Map ->
                of(Layout.LIST, Type.NULL, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeList -> of(Layout.LIST, Type.NULL, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.ListView -> of(Layout.LIST_VIEW, Type.NULL, Integer.BYTES);
            case org.apache.arrow.flatbuf.Type.LargeListView -> of(Layout.LIST_VIEW, Type.NULL, Long.BYTES);
            case org.apache.arrow.flatbuf.Type.FixedSizeList -> of(Layout.FIXED_LIST, Type.NULL, 0);
            case org.apache.arrow.flatbuf.Type.Struct_ -> of(Layout.STRUCT, Type.NULL, 0);
            case org.apache.arrow.flatbuf.Type.RunEndEncoded -> of(Layout.RUN_END_ENCODED, Type.NULL, 0);
            case org.apache.arrow.flatbuf.Type.Union -> {
                boolean isDense = ((Union) field.type(new Union())).mode() == UnionMode.Dense;
                yield lacking(isDense ? Layout.DENSE_UNION : Layout.SPARSE_UNION, "union");
            }
            // Without its layout, the buffers of the other columns cannot be found.
            default ->
                throw IpcInput.corrupt(
                        "the field " + Messages.quote(table.name()) + " has the unknown type " + field.typeType());
        };
    }

    private static Optional<Type> integer(String name) {
        return name.matches("u?int(8|16|32|64)") ? Optional.of(Type.parse(name)) : Optional.empty();
    }

    private static StoredType integer(Int type) {
        String name = (type.isSigned() ? "int" : "uint") + type.bitWidth();
        // Polars has such integers, beyond the specification.
        return name.equals("int128")
                ? of(Layout.FIXED, Type.decimal(39, 0), 16)
                : integer(name).map(StoredType::fixed).orElse(lacking(Layout.FIXED, name));
    }

    private static StoredType decimal(Decimal type) {
        int bits = type.bitWidth();
        if (!List.of(32, 64, 128, 256).contains(bits) || type.precision() < 1) {
            throw IpcInput.corrupt("a decimal has " + type.precision() + " digits in " + bits + " bits");
        }
        long zeros = Math.max(0, -(long) type.scale());
        long digits = Math.max(type.precision() + zeros, type.scale());
        if (digits > MOST_DIGITS) {
            return lacking(Layout.FIXED, "decimal(" + type.precision() + ", " + type.scale() + ")");
        }
        Type decimal = Type.decimal((int) digits, Math.max(0, type.scale()));
        return new StoredType(Layout.FIXED, decimal, bits / Byte.SIZE, (int) zeros, "");
    }

    private static StoredType fixedBinary(FieldTable table) {
        int width = ((FixedSizeBinary) table.field().type(new FixedSizeBinary())).byteWidth();
        if (width <= 0) {
            return lacking(Layout.FIXED, "fixed_size_binary(" + width + ")");
        }
        boolean isUuid = width == Type.UUID.byteWidth()
                && SchemaWriter.UUID_EXTENSION.equals(table.metadata().get(SchemaWriter.EXTENSION_NAME));
        return fixed(isUuid ? Type.UUID : Type.fixedBinary(width));
    }

    private static StoredType time(Unit unit, int bits) {
        if (bits != Integer.SIZE && bits != Long.SIZE) {
            throw IpcInput.corrupt("a time has " + bits + " bits");
        }
        return of(Layout.FIXED, Type.time(unit), bits / Byte.SIZE);
    }
}
