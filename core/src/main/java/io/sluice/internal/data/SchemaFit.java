package io.sluice.internal.data;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.RequiredValues;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.Map;
import java.util.Optional;

/** Tells whether rows can join a table whose columns are fixed, with no value changed. */
public final class SchemaFit {
    private SchemaFit() {}

    /**
     * Refuses other columns than the table's, in any order, and types that do not fit. Integers, lists and times may still
     * fail value by value.
     *
     * @param table names it in errors, such as {@code the folder}
     */
    public static void check(Schema fixed, Schema rows, String table) {
        checkNames(fixed, rows, table);
        for (Field field : fixed.fields()) {
            Type given = rows.field(field.name()).type();
            if (!fits(given, field.type())) {
                throw unlike(field.name(), given, field.type().toString(), table);
            }
        }
    }

    /** The rows in the table's columns, which have passed {@link #check}. A value that does not fit is refused. */
    @CanIgnoreReturnValue
    public static Block convert(Schema fixed, Block rows) {
        Block block = Conform.to(fixed, rows, Map.of());
        for (int index = 0; index < fixed.size(); index++) {
            RequiredValues.check(fixed.field(index), block.column(index), "filter such rows out, or give them a value");
        }
        return block;
    }

    public static void checkNames(Schema fixed, Schema rows, String table) {
        for (String name : rows.names()) {
            if (fixed.indexOf(name) < 0) {
                throw new DataException("the rows have a column " + Messages.quote(name) + ", which " + table
                        + " lacks; drop or rename it");
            }
        }
        for (String name : fixed.names()) {
            if (rows.indexOf(name) < 0) {
                throw new DataException("the rows lack the column " + Messages.quote(name) + " of " + table
                        + "; add it, with nulls if it has no values");
            }
        }
    }

    public static DataException unlike(String column, Type given, String fixed, String table) {
        return new DataException("column " + Messages.quote(column) + " is " + given + ", but " + fixed + " in " + table
                + "; give it that type, with cast or dtypes");
    }

    private static boolean fits(Type from, Type to) {
        Kind a = from.kind();
        Kind b = to.kind();
        if (from.equals(to) || a == Kind.NULL || (a.isInteger() && b.isInteger())) {
            return true;
        }
        if ((a.isList() && b.isList()) || (a == Kind.MAP && b == Kind.MAP)) {
            return fits(from.element().type(), to.element().type());
        }
        if (a == Kind.STRUCT && b == Kind.STRUCT) {
            Schema fields = Schema.of(to.fields());
            return from.fields().size() == fields.size()
                    && from.fields().stream()
                            .allMatch(field -> fields.indexOf(field.name()) >= 0
                                    && fits(
                                            field.type(),
                                            fields.field(field.name()).type()));
        }
        if (a == b && (a.isTemporal() || a == Kind.DECIMAL)) {
            return from.zone().isPresent() == to.zone().isPresent();
        }
        return a.isNumber() && Widening.widen(to, from).equals(Optional.of(to));
    }
}
