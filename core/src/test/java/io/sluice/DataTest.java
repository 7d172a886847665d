package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Row;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
        uint64 | 18446744073709551615
        float16 | 0.1
        float32 | 16777216.0
        float64 | 2e23
        float64 | -0.0
        decimal(76, 2) | -123456789012345678901234567890123456789012345.60
        uuid | 123e4567-e89b-12d3-a456-426614174000
        date | +10000-01-01
        time[ns] | 23:59:59.000000001
        timestamp[us] | 1969-12-31T23:59:59.999
        timestamp[ns, Europe/Paris] | 1677-09-21T00:12:43.145224192Z
        duration[ms] | PT-0.500S
        """)
    void typesAndValuesAreSpelledAsTheyAreParsed(String type, String value) {
        assertThat(Type.parse(type)).hasToString(type);
        assertThat(Column.of(Type.STRING, List.of(value)).cast(Type.parse(type)).text(0))
                .isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
        int64 | 128 | int8
        int64 | -1 | uint64
        int64 | 9007199254740993 | float64
        float64 | 1e39 | float32
        string | 16777217 | float32
        string | 2026-01-01 09:00 | timestamp[us, Asia/Tokyo]
        string | 9007199254740993 | float64
        decimal(20, 2) | 9007199254740993.00 | float64
        timestamp[s, America/New_York] | 2026-01-01T00:00:00Z | date
        decimal(5, 2) | 1.25 | decimal(5, 1)
        timestamp[ms] | 2026-01-01T00:00:00.001 | timestamp[s]
        timestamp[s] | 2300-01-01T00:00:00 | timestamp[ns]
        string | 2026-01-01T00:00+02:00 | timestamp[us]
        """)
    void castThatWouldChangeAValueFails(String from, String value, String to) {
        Column column = Column.of(Type.STRING, Arrays.asList(null, value)).cast(Type.parse(from));

        assertThatThrownBy(() -> column.cast(Type.parse(to)))
                .isInstanceOfSatisfying(
                        CastException.class, e -> assertThat(e.row()).isEqualTo(1));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
        timestamp[s, Asia/Tokyo] | 2025-12-31T15:00:00Z | date | 2026-01-01
        date | 2026-01-01 | timestamp[s, America/New_York] | 2026-01-01T05:00:00Z
        binary(3) | abc | string | abc
        string | 16777218 | float32 | 16777218.0
        """)
    void castKeepsWhatAValueMeans(String from, String value, String to, String expected) {
        Column column = Column.of(Type.STRING, List.of(value)).cast(Type.parse(from));

        assertThat(column.cast(Type.parse(to)).text(0)).isEqualTo(expected);
    }

    @Test
    void slicesAndPicksOfNestedColumnsKeepTheirValues() {
        Random random = new Random(1);
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            List<Object> pair = Arrays.asList(random.nextBoolean(), random.nextBoolean() ? null : true);
            values.add(
                    random.nextInt(5) == 0
                            ? null
                            : Collections.nCopies(random.nextInt(3), Map.of("s", "v" + i, "pair", pair)));
        }
        Column column = Column.of(Type.parse("list<struct<s: string, pair: boolean[2]>>"), values);
        for (int round = 0; round < 50; round++) {
            int from = random.nextInt(200);
            int[] rows = random.ints(20, 0, 100).toArray();
            Column picked = column.slice(from, from + 100).take(rows);
            for (int i = 0; i < rows.length; i++) {
                assertThat(picked.get(i)).isEqualTo(values.get(from + rows[i]));
            }
        }
    }

    @Test
    void typedGettersNeverChangeAValue() {
        Row row = Sluice.fromRows(List.of(Map.of("n", 1L << 40))).take(1).get(0);

        assertThat(row.getDouble("n")).isEqualTo(0x1p40);
        assertThatThrownBy(() -> row.getInt("n"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("column 'n'");
    }
}
