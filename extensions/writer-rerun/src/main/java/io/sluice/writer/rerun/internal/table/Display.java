package io.sluice.writer.rerun.internal.table;

import io.sluice.data.Bits;
import io.sluice.data.Column;

/** Turns one column into the chunks of its entities, block after block. */
interface Display {
    /** Takes at least one value, and no null. */
    void show(Column values, Times times);

    /** A null is no value at that time, and so has no row. */
    default void showPresent(Column values, Times times) {
        Bits present = values.validity();
        int count = values.size() - values.nullCount();
        if (count == 0) {
            return;
        }
        if (present == null || count == values.size()) {
            show(values, times);
        } else {
            int[] rows = present.setIndexes();
            show(values.take(rows), times.take(rows));
        }
    }
}
