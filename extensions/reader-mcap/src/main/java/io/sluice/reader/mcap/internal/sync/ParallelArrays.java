package io.sluice.reader.mcap.internal.sync;

import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists with an element for each of a message's names, such as {@code JointState.position}. */
public final class ParallelArrays {
    private ParallelArrays() {}

    /** Whether a type has lists that the names of an outer struct could speak of. */
    static boolean mayHold(Type type) {
        return type.kind().isList()
                || (type.kind() == Kind.STRUCT
                        && Labels.namesIn(type).isEmpty()
                        && type.fields().stream().anyMatch(field -> mayHold(field.type())));
    }

    /** A trajectory's points follow time, and the lists inside them follow the names. */
    private static boolean isTrajectory(ListColumn lists) {
        return isPoint(lists.elements().type());
    }

    static boolean isPoint(Type point) {
        return Nested.indexOf(point, "time_from_start") >= 0 || Nested.indexOf(point, "positions") >= 0;
    }

    /**
     * Values in the order of the wanted names. A row without names stays as it is.
     *
     * @param label each row's names, or the one thing that it is about
     * @param onMismatch hears each row whose values are of other names
     */
    public static Column inOrder(Column values, Column label, List<String> wanted, IntConsumer onMismatch) {
        List<int @Nullable []> orders = new ArrayList<>();
        for (int row = 0; row < values.size(); row++) {
            List<String> found = Labels.textsOf(label, row);
            boolean isUsual = found.equals(wanted) || found.isEmpty() || values.isNull(row);
            int[] order = isUsual ? null : orderOf(wanted, found);
            if (!isUsual && order == null && (!(label instanceof ListColumn) || hasLength(values, row, found.size()))) {
                onMismatch.accept(row);
            }
            orders.add(order);
        }
        return permute(values, orders);
    }

    /** Null unless both have the same names. */
    static int @Nullable [] orderOf(List<String> wanted, List<String> found) {
        int[] order = Labels.match(wanted, found);
        return wanted.size() == found.size() && IntStream.of(order).allMatch(place -> place >= 0) ? order : null;
    }

    private static boolean hasLength(Column column, int row, int length) {
        if (column instanceof ListColumn lists) {
            return isTrajectory(lists)
                    ? IntStream.range(lists.start(row), lists.end(row))
                            .anyMatch(point -> hasLength(lists.elements(), point, length))
                    : Nested.lengthOf(lists, row) == length;
        }
        return column instanceof StructColumn structs
                && mayHold(column.type())
                && structs.children().stream().anyMatch(child -> hasLength(child, row, length));
    }

    /** Reorders the lists that are as long as their row's order. A null order leaves the row alone. */
    static Column permute(Column column, List<int @Nullable []> orders) {
        if (!mayHold(column.type()) || orders.stream().allMatch(order -> order == null)) {
            return column;
        }
        if (column instanceof StructColumn structs) {
            return Nested.struct(
                    column,
                    column.type().fields(),
                    structs.children().stream()
                            .map(child -> permute(child, orders))
                            .toList());
        }
        ListColumn lists = (ListColumn) column;
        Column elements = Nested.elementsOf(lists);
        int[] places = IntStream.range(0, elements.size()).toArray();
        List<int @Nullable []> ofElements = new ArrayList<>();
        for (int row = 0; row < lists.size(); row++) {
            int[] order = orders.get(row);
            int start = lists.start(row) - lists.start(0);
            int length = Nested.lengthOf(lists, row);
            for (int i = 0; i < length; i++) {
                ofElements.add(order);
                places[start + i] = start + (order != null && order.length == length ? order[i] : i);
            }
        }
        return Nested.withElements(lists, isTrajectory(lists) ? permute(elements, ofElements) : elements.take(places));
    }
}
