package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExprTest {
    private static final Block ROW = rowOf(
            "i int64 7",
            "neg int8 -7",
            "big int64 9007199254740993",
            "u uint64 18446744073709551615",
            "f float32 0.1",
            "zero float32 0",
            "edge float32 16777216",
            "nan float64 NaN",
            "d decimal(5,2) 2.50",
            "s string  Héllo ",
            "none int64",
            "day date 2026-03-01",
            "at timestamp[s,Asia/Tokyo] 2026-12-31T20:00:00Z",
            "ok bool true");

    private static Block rowOf(String... columns) {
        List<Field> fields = new ArrayList<>();
        List<Column> values = new ArrayList<>();
        for (String column : columns) {
            List<String> parts = Splitter.on(' ').limit(3).splitToList(column);
            fields.add(Field.of(parts.get(0), Type.parse(parts.get(1))));
            values.add(Column.of(Type.STRING, Collections.singletonList(parts.size() > 2 ? parts.get(2) : null))
                    .cast(Type.parse(parts.get(1))));
        }
        return new Block(Schema.of(fields), 1, values);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '~', textBlock = """
        1 + 2 * i - -1 -> 16
        i / 2 -> 3.5
        neg // 2 -> -4
        neg % 2 -> 1
        -7.5 // 2 -> -4.0
        i // 0 -> null
        u - 1 -> 18446744073709551614
        d * 1.1 -> 2.750
        big = 9007199254740992.0 -> false
        big > 9007199254740992.0 -> true
        u > -1 and u > big -> true
        neg < 1000 and i < 7.5 -> true
        f = 0.1 -> true
        edge = 16777217.0 -> false
        zero >= 1e-60 -> false
        big / 1e9 > 9007199 -> true
        d = 2.5 -> true
        nan = nan or nan < 1 or nan >= 1 -> false
        nan != 1 -> true
        none > 1 -> null
        none > 1 or ok -> true
        none > 1 and not ok -> false
        not none > 1 -> null
        none is null and i is not null -> true
        i in (1, 7) -> true
        i not in (1, null) -> null
        i in (1, 2, 3, 4, 5, 6, 7.0, 8, 9, 10) -> true
        i between 7 and 7 -> true
        coalesce(none, neg, 3) -> -7
        fill_null(none, 0.5) -> 0.5
        nullIf(i, 7) -> null
        if_else(none > 1, 'yes', 'no') -> no
        abs(neg) -> 7
        floor(-0.5) + ceil(0.2) -> 0.0
        round(d) -> 2.00
        round(2.675, 2) -> 2.68
        clip(i, 0, 5) -> 5
        upper(strip(s)) -> HÉLLO
        length(lower(s)) -> 7
        contains(s, 'él') and starts_with(s, ' H') and ends_with(s, 'o ') -> true
        replace(strip(s), 'l', '''') -> Hé''o
        regex_replace(strip(s), '(l+)', '[$1]') -> Hé[ll]o
        regex_contains(s, '^H') -> false
        s like '_H%o_' -> true
        "at" > '2026-12-31 19:59:59.5Z' and day = date '2026-03-01' -> true
        year(at) * 100 + month(at) -> 202701
        hour(at) + day(day) -> 6
        to_date(at) -> 2027-01-01
        at - at -> PT0S
        """)
    void computes(String text, String expected) {
        assertThat(Expr.parse(text).evaluate(ROW).text(0)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '~', textBlock = """
        big * big -> overflows int64
        big % 2.0 -> would round 9007199254740993
        at >= '2027-01-01' -> could be a time in Asia/Tokyo or in UTC
        at > day -> one has no zone
        at - day -> one has no zone
        s = 5 -> cannot compare string and int64
        i and ok -> must be true or false
        day > 'soon' -> not a value of date
        i > -> expected a column or a value at its end
        s = 'open -> a closing '
        i = null -> is null
        lenght(s) -> did you mean 'length'
        regex_contains(s, '(') -> not a regular expression
        """)
    void refuses(String text, String message) {
        assertThatThrownBy(() -> Expr.parse(text).evaluate(ROW))
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining(message);
    }

    @Test
    void thousandsOfAlternativesAreEvaluated() {
        Block block = Block.of(Schema.of(Field.of("n", Type.INT64)), Column.of(Type.INT64, List.of(1L, 7L)));

        Column passes = Expr.parse("n = 0 or ".repeat(20_000) + "n = 7").evaluate(block);

        assertThat(List.of(passes.get(0), passes.get(1))).containsExactly(false, true);
    }

    @Test
    void aNumberThatWouldBecomeZeroOrInfinityIsRefused() {
        for (String number : List.of("1e-999", "-1e999", "1e99999999999")) {
            assertThatThrownBy(() -> Expr.parse("x = " + number)).hasMessageContaining("range of float64");
        }
    }
}
