package io.sluice.internal.data;

import io.sluice.data.Column;
import io.sluice.data.Field;

/** One stored value, with the field that describes it. */
record Cell(Field field, Column column, int row) {
    boolean isNull() {
        return column.isNull(row);
    }
}
