package io.sluice.writer.lerobot.internal;

import com.google.common.primitives.UnsignedLong;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import java.util.Arrays;

/** The numbers in a column, for statistics, which may round them. */
final class Numbers {
    private Numbers() {}

    /** End to end. A null is NaN. */
    static double[] of(Column values) {
        if (values instanceof ListColumn lists) {
            return of(lists.elements().slice(lists.start(0), lists.start(lists.size())));
        }
        double[] numbers = new double[values.size()];
        Arrays.setAll(numbers, row -> values.isNull(row) ? Double.NaN : at(values, row));
        return numbers;
    }

    private static double at(Column values, int row) {
        if (values instanceof BooleanColumn flags) {
            return flags.values().get(row) ? 1 : 0;
        }
        FixedColumn fixed = (FixedColumn) values;
        Kind kind = values.type().kind();
        if (kind.isFloat()) {
            return fixed.getDouble(row);
        }
        return kind == Kind.UINT64
                ? UnsignedLong.fromLongBits(fixed.getLong(row)).doubleValue()
                : (double) fixed.getLong(row);
    }
}
