package io.sluice.support.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Column;
import io.sluice.data.Type;
import org.junit.jupiter.api.Test;

class AxesTest {
    @Test
    void fixesEveryAxisButTheFirstAndEmptyOnes() {
        assertThat(Axes.typeOf(Type.INT64, new long[] {5, 2, 0}, 0))
                .isEqualTo(Type.list(Type.fixedList(Type.list(Type.INT64), 2)));
        assertThat(Axes.typeOf(Type.INT64, new long[] {5}, 1)).isEqualTo(Type.INT64);
    }

    @Test
    void nestsFlatValuesInTheTypeOfTheirShape() {
        long[] shape = {3, 2};
        Column nested = Axes.nest(Column.nulls(Type.INT64, 6), shape, 0, 1);

        assertThat(nested.type()).isEqualTo(Axes.typeOf(Type.INT64, shape, 0));
        assertThat(nested.text(0)).isEqualTo("[[null,null],[null,null],[null,null]]");
    }

    @Test
    void aRowCostsItsListsEvenIfTheyAreEmptyAndNeverOverflows() {
        assertThat(Axes.rowBytes(new long[] {9, 3, 2}, 4)).isEqualTo(24);
        assertThat(Axes.rowBytes(new long[] {9, 3, 0, 7}, 4)).isEqualTo(12);
        assertThat(Axes.rowBytes(new long[] {9, 1L << 40, 1L << 40}, 4)).isEqualTo(Long.MAX_VALUE);
    }
}
