package io.sluice.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The quick ways of binding give what the general one does. */
class BinderTest {
    record Inner(int a) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Targets(
            boolean flag,
            byte tiny,
            Short small,
            int count,
            Long id,
            float single,
            double wide,
            String text,
            DayOfWeek day,
            BigDecimal price,
            BigInteger huge,
            byte[] bytes,
            Instant instant,
            ZonedDateTime zoned,
            LocalDateTime local,
            OptionalInt maybeInt,
            Optional<Double> maybeDouble,
            Optional<String> maybeText,
            float[] floats,
            long[] longs,
            List<Integer> list,
            Set<Long> set,
            Inner inner,
            Object any) {}

    record Primitives(long id, int count, double wide, float single, Optional<String> absent) {}

    private static Column column(String type, Object... values) {
        List<Object> withNull = new ArrayList<>(Arrays.asList(values));
        withNull.add(null);
        return Column.of(Type.parse(type), withNull);
    }

    private static Object outcomeOf(Supplier<Object> conversion) {
        try {
            Object value = conversion.get();
            return value == null ? "null" : value.getClass().getName() + Arrays.deepToString(new Object[] {value});
        } catch (DataException e) {
            return e.getMessage();
        }
    }

    @Test
    void everyReaderAgreesWithTheGeneralConversion() {
        List<Column> columns = List.of(
                column("boolean", true),
                column("int8", -128),
                column("uint32", 4_000_000_000L),
                column("int64", 1, 128, 40_000, 1L << 31, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE),
                column("uint64", BigInteger.ONE.shiftLeft(63)),
                column("float16", 0.5),
                column("float32", 0.1f, Float.NaN, -0f),
                column("float64", 0.1, 2.0, Double.POSITIVE_INFINITY),
                column("decimal(5, 2)", new BigDecimal("1.50")),
                column("string", "", " ", "12", "MONDAY", "monday"),
                column("binary", new byte[] {1}),
                column("date", LocalDate.EPOCH),
                column("timestamp[us, UTC]", Instant.EPOCH),
                column("list<float32>", List.of(), List.of(1f, 2f), Arrays.asList(3f, null), List.of(4f)),
                column("list<int64>", List.of(1, 1), List.of(1L << 40)),
                column("struct<a: int64>", Map.of("a", 1), Map.of("a", 1L << 40)));
        for (Column column : columns) {
            Field field = Field.of("x", column.type());
            for (JavaType.Component target : JavaType.of(Targets.class).components()) {
                ValueReader reader = ValueReader.of(field, target.type());
                for (int row = 0; row < column.size(); row++) {
                    Cell cell = new Cell(field, column, row);
                    assertThat(outcomeOf(() -> reader.read(column, cell.row())))
                            .as("row %s of %s as %s", row, column, target.name())
                            .isEqualTo(outcomeOf(() -> Records.convert(cell, target.type(), true)));
                }
            }
        }
    }

    private static Block endingIn(Long id, long count, Double wide) {
        List<Column> columns = new ArrayList<>();
        List<Field> fields = List.of(
                Field.of("id", Type.INT64),
                Field.of("count", Type.INT64),
                Field.of("wide", Type.FLOAT64),
                Field.of("single", Type.FLOAT32));
        for (Object last : Arrays.<Object>asList(id, count, wide, 0.25f)) {
            List<Object> values = new ArrayList<>(Collections.nCopies(500, 1));
            values.add(last);
            columns.add(Column.of(fields.get(columns.size()).type(), values));
        }
        return new Block(Schema.of(fields), 501, columns);
    }

    private static Object lastOf(Block block) {
        for (int row = 0; row < 500; row++) {
            assertThat(block.row(row).as(Primitives.class)).isEqualTo(new Primitives(1, 1, 1, 1, Optional.empty()));
        }
        return block.row(500).as(Primitives.class);
    }

    @Test
    void lateRowsAreCheckedAsTheFirstAre() {
        assertThat(lastOf(endingIn(Long.MAX_VALUE, -7, 0.1)))
                .isEqualTo(new Primitives(Long.MAX_VALUE, -7, 0.1, 0.25f, Optional.empty()));
        assertThatThrownBy(() -> lastOf(endingIn(null, 1, 1.0))).hasMessageContaining("column 'id': it is null");
        assertThatThrownBy(() -> lastOf(endingIn(1L, 1, null))).hasMessageContaining("column 'wide': it is null");
        assertThatThrownBy(() -> lastOf(endingIn(1L, 1L << 31, 1.0)))
                .hasMessageContaining("column 'count'")
                .hasMessageContaining("2147483648");
    }
}
