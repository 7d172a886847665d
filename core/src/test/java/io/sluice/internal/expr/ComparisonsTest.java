package io.sluice.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Type;
import io.sluice.internal.data.Gather;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ComparisonsTest {
    private static final int ROWS = 150;

    private static List<Object> valuesOf(Column column) {
        return IntStream.range(0, column.size()).mapToObj(column::get).toList();
    }

    private static void assertLikeRepeated(Op op, Column column, Object value) {
        Column constant = Column.of(column.type(), Arrays.asList(value));
        for (Column rows : List.of(column, column.slice(7, ROWS), column.slice(8, 9), column.slice(0, 0))) {
            assertThat(valuesOf(Comparisons.withConstant(op, rows, constant)))
                    .isEqualTo(valuesOf(Comparisons.apply(op, rows, Gather.repeat(constant, rows.size()))));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"EQ", "NE", "LT", "LE", "GT", "GE"})
    void aConstantComparesAsAColumnOfItDoes(Op op) {
        List<Double> numbers = IntStream.range(0, ROWS)
                .mapToObj(row -> Arrays.asList(1.0, 2.0, null, Double.NaN, 3.0).get(row % 5))
                .toList();
        Column labels = new DictionaryColumn(
                ROWS,
                Bits.of(ROWS, row -> row % 4 != 0),
                IntStream.range(0, ROWS).map(row -> row % 3).toArray(),
                (FlatBytesColumn) Column.of(Type.STRING, List.of("c", "a", "b")));

        assertLikeRepeated(op, Column.of(Type.FLOAT64, numbers), 2.0);
        assertLikeRepeated(op, Column.of(Type.FLOAT64, numbers), null);
        assertLikeRepeated(op, labels, "b");
    }
}
