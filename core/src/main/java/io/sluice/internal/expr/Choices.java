package io.sluice.internal.expr;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Type;
import io.sluice.internal.data.Widening;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Picks each row's value from one of several columns. */
final class Choices {
    private Choices() {}

    static Column coalesce(List<Column> columns) {
        return pick(Op.COALESCE, columns, row -> {
            int first = 0;
            while (first < columns.size() - 1 && columns.get(first).isNull(row)) {
                first++;
            }
            return first;
        });
    }

    static Column ifElse(Column condition, List<Column> branches) {
        Bits holds = Conditions.where(condition, true);
        return pick(Op.IF_ELSE, branches, row -> holds.get(row) ? 0 : 1);
    }

    private static Column pick(Op op, List<Column> columns, IntUnaryOperator choose) {
        Type type = Type.NULL;
        for (Column column : columns) {
            type = Widening.widen(type, column.type()).orElseThrow(() -> op.refuse(columns.toArray(Column[]::new)));
        }
        int size = columns.get(0).size();
        int[] chosen = IntStream.range(0, size).map(choose).toArray();
        List<Column> alike = new ArrayList<>();
        for (Column column : columns) {
            // A value that is not picked need not survive the cast.
            int index = alike.size();
            alike.add(
                    column.type().equals(type)
                            ? column
                            : column.withValidity(Bits.of(size, row -> chosen[row] == index && !column.isNull(row)))
                                    .cast(type));
        }
        ColumnBuilder out = ColumnBuilder.of(type);
        for (int row = 0; row < size; row++) {
            out.addFrom(alike.get(chosen[row]), row);
        }
        return out.build();
    }
}
