package io.sluice.internal.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.spi.RowFilter;
import io.sluice.spi.RowFilter.Summary;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrunerTest {
    private static final Map<String, Summary> RUN = Map.of(
            "n", new Summary(false, true, Column.of(Type.INT32, List.of(10, 20)), null),
            "x", new Summary(true, true, Column.of(Type.FLOAT64, List.of(1.0, 2.0)), null),
            "tag", new Summary(false, true, null, Column.of(Type.STRING, List.of("left", "right"))),
            "gone", new Summary(true, false, null, null));

    private static RowFilter of(String filter) {
        return Pruner.of(Expr.parse(filter), "recast"::equals, null);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            n > 20                      | false
            n >= 20                     | true
            n < 10 or n = 21            | false
            n <= 10                     | true
            25 < n                      | false
            n in (1, 30)                | false
            n in (1, 15)                | true
            n != 15                     | true
            not (n >= 10)               | false
            not (x >= 1)                | true
            n is null                   | false
            x is null                   | true
            gone = 1                    | false
            starts_with(tag, 'up')      | false
            tag = 'left' and n + 1 > 99 | true
            other = 1 and n > 20        | false
            other = 1 or n > 20         | true
            n > 'text'                  | true
            """)
    void aRunIsRuledOutOnlyIfNoRowOfItCanPass(String filter, boolean mayMatch) {
        assertThat(of(filter).mayMatch(RUN)).isEqualTo(mayMatch);
    }

    @Test
    void rowsArePickedByTheColumnsAtHandButNeverByOneThatIsRecast() {
        RowFilter filter = of("n > 1 and other = 2 and recast = 3");
        Column values = Column.of(Type.INT32, List.of(1, 2, 3));

        assertThat(filter.columns()).containsExactlyInAnyOrder("n", "other");
        assertThat(filter.rowsThatMayMatch(Map.of("n", values)).orElseThrow().setIndexes())
                .containsExactly(1, 2);
        assertThat(of("n > 1 or other = 2").rowsThatMayMatch(Map.of("n", values)))
                .isEmpty();
    }
}
