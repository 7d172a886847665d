package io.sluice.data;

import io.sluice.DataException;
import io.sluice.Experimental;
import io.sluice.spi.Messages;
import java.util.List;

/** Holds a field that is not nullable to its word. Writers rely on it, so a reader whose format does not see to it must. */
@Experimental
public final class RequiredValues {
    private RequiredValues() {}

    /** Refuses a null where there may be none, with a remedy such as {@code declare it nullable}. */
    public static void check(Field field, Column column, String remedy) {
        if (!field.nullable() && column.nullCount() > 0) {
            throw new DataException(Messages.quote(field.name()) + " holds a null but is not nullable; " + remedy);
        }
        if (!hasSuspectChild(column)) {
            return;
        }
        // What lies under a null parent does not count.
        Bits validity = column.validity();
        int from = 0;
        while (from < column.size()) {
            int to = validity == null ? column.size() : validity.runEnd(from, column.size());
            if (!column.isNull(from)) {
                List<Column> children = childrenOf(column.slice(from, to));
                for (int i = 0; i < children.size(); i++) {
                    check(column.type().fields().get(i), children.get(i), remedy);
                }
            }
            from = to;
        }
    }

    private static boolean hasSuspectChild(Column column) {
        List<Column> children = childrenOf(column);
        for (int i = 0; i < children.size(); i++) {
            Column child = children.get(i);
            if ((!column.type().fields().get(i).nullable() && child.nullCount() > 0) || hasSuspectChild(child)) {
                return true;
            }
        }
        return false;
    }

    private static List<Column> childrenOf(Column column) {
        if (column instanceof ListColumn list) {
            return List.of(list.elements().slice(list.start(0), list.start(list.size())));
        }
        return column instanceof StructColumn struct ? struct.children() : List.of();
    }
}
