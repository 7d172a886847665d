package io.sluice;

import static io.sluice.ReadOptions.batchSize;
import static io.sluice.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CallbackValuesTest {
    private static final Instant EVENING = Instant.parse("2026-01-01T20:00:00Z");

    record Held(List<Long> items) {}

    record Renumbered(long episodeId) {}

    @TempDir
    Path dir;

    /** Each gives the same object again and again, with the number in it. */
    static Stream<LongFunction<Object>> refilled() {
        float[] floats = new float[1];
        long[][] matrix = {{0}};
        byte[] bytes = new byte[1];
        List<Long> list = new ArrayList<>(List.of(0L));
        Map<String, Object> map = new HashMap<>();
        StringBuilder text = new StringBuilder();
        AtomicLong counter = new AtomicLong();
        return Stream.of(
                n -> {
                    floats[0] = (float) n;
                    return floats;
                },
                n -> {
                    floats[0] = (float) n;
                    return Optional.of(FloatBuffer.wrap(floats));
                },
                n -> {
                    matrix[0][0] = n;
                    return matrix;
                },
                n -> {
                    bytes[0] = (byte) n;
                    return List.of(bytes, ByteBuffer.wrap(bytes));
                },
                n -> {
                    list.set(0, n);
                    return new Held(list);
                },
                n -> {
                    map.put("n", n);
                    return map;
                },
                n -> text.replace(0, 1, Long.toString(n)),
                n -> {
                    counter.set(n);
                    return counter;
                });
    }

    @ParameterizedTest
    @MethodSource("refilled")
    void eachValueIsTakenWhenItIsReturned(LongFunction<Object> refill) {
        Map<String, Object> shared = new HashMap<>();
        Function<Long, Object> rowOf = n -> {
            shared.put("v", refill.apply(n));
            return shared;
        };
        List<Long> numbers = List.of(1L, 2L, 3L);
        List<Row> expected = numbers.stream()
                .map(n -> Sluice.fromRows(List.of(rowOf.apply(n))).take(1).get(0))
                .toList();
        Pipeline input = Sluice.fromRows(Lists.transform(numbers, n -> Map.of("n", n)));
        List<Object> lazy = Lists.transform(numbers, rowOf::apply);

        assertThat(expected).doesNotHaveDuplicates();
        assertThat(List.of(
                        input.map(row -> rowOf.apply(row.getLong("n"))),
                        input.filter(col("n").eq(1)).flatMap(row -> lazy),
                        input.batchMap(rows -> lazy, 3),
                        input.batchMap(rows -> List.of(rowOf.apply(rows.get(0).getLong("n"))), 1),
                        Sluice.fromRows(lazy)))
                .allSatisfy(rows -> assertThat(rows.select("v").materialize()).isEqualTo(expected));
    }

    @Test
    void anIteratorMayRefillItsElement() {
        int[] one = new int[1];
        List<int[]> lazy = Lists.transform(List.of(1, 2), n -> {
            one[0] = n;
            return one;
        });

        assertThat(Sluice.fromRows(List.of(Map.of("v", lazy))).take(1)).hasToString("[{\"v\":[[1],[2]]}]");
    }

    private static Pipeline column(String type, Object value) {
        return Sluice.fromRows(
                List.of(Map.of("v", value)), Field.of("v", Type.parse(type)).withMetadata("unit", "m"));
    }

    private static Stream<Pipeline> edits(Pipeline input, Object value) {
        Map<String, Object> edit = Map.of("v", value);
        return Stream.of(
                input.map(row -> edit), input.flatMap(row -> List.of(edit)), input.batchMap(rows -> List.of(edit), 1));
    }

    static Stream<List<Object>> editsThatFit() {
        return Stream.of(
                List.of("timestamp[ms, Asia/Tokyo]", Instant.EPOCH, EVENING),
                List.of("uint8[2]", List.of(1, 2), new int[] {3, 255}),
                List.of("int16", 1, 2L),
                List.of("float16", 1f, 0.5),
                List.of("decimal(5, 2)", 1, new BigDecimal("2.5")),
                List.of("binary(1)", new byte[] {1}, new byte[] {2}),
                List.of("map<string, uint8>", Map.of("a", 1), Map.of("b", 2)),
                List.of("struct<episode_id: uint32>", Map.of("episode_id", 1), new Renumbered(2)));
    }

    @ParameterizedTest
    @MethodSource("editsThatFit")
    void anEditedColumnKeepsItsTypeAndMetadata(List<Object> example) {
        String type = (String) example.get(0);
        Pipeline expected = column(type, example.get(2));

        assertThat(edits(column(type, example.get(1)), example.get(2))).allSatisfy(edited -> {
            assertThat(edited.schema()).isEqualTo(expected.schema());
            assertThat(edited.materialize()).isEqualTo(expected.materialize());
        });
    }

    static Stream<List<Object>> editsThatDoNotFit() {
        return Stream.of(
                List.of("timestamp[s, Asia/Tokyo]", EVENING, EVENING.plusNanos(1), "timestamp[ns, Asia/Tokyo]"),
                List.of("uint8[2]", List.of(1, 2), List.of(1, 300), "int32[2]"),
                List.of("uint8[2]", List.of(1, 2), List.of(1), "list<uint8>"),
                List.of("float32", 1f, 0.1, "float64"),
                List.of("int64", 1, 2.0, "float64"),
                List.of("string", "1", 1L, "int64"));
    }

    @ParameterizedTest
    @MethodSource("editsThatDoNotFit")
    void anEditThatDoesNotFitChangesTheTypeAndNotTheValue(List<Object> example) {
        assertThat(edits(column((String) example.get(0), example.get(1)), example.get(2)))
                .allSatisfy(edited -> {
                    assertThat(edited.schema()).hasToString("v: " + example.get(3));
                    assertThat(edited.take(1).get(0).get("v")).isEqualTo(example.get(2));
                });
    }

    private Pipeline blocksOfOneRow() throws IOException {
        return Sluice.read(LinesReader.write(dir.resolve("a.lines"), 0, 3), batchSize(1));
    }

    @Test
    void equalTimesGiveOneDateWhetherOrNotTheirBlockWasEdited() throws IOException {
        Pipeline dates = blocksOfOneRow()
                .map(row -> Map.of("at", EVENING), Field.of("at", Type.parse("timestamp[us, Asia/Tokyo]")))
                .map(row -> row.getLong("n") == 1 ? Map.of("at", EVENING.plusSeconds(1)) : Map.of())
                .withColumn("day", col("at").toDate());

        assertThat(dates.materialize())
                .extracting(row -> String.valueOf(row.get("day")))
                .containsOnly("2026-01-02");
        try (Cursor<Block> blocks = dates.blocks()) {
            assertThat(blocks).toIterable().extracting(Block::schema).containsOnly(dates.schema());
        }
    }

    @Test
    void zonesThatDifferBetweenBlocksAreRefused() throws IOException {
        Pipeline zoned = blocksOfOneRow()
                .map(row ->
                        Map.of("at", EVENING.atZone(ZoneId.of(row.getLong("n") < 2 ? "Asia/Tokyo" : "Europe/Paris"))));

        assertThatThrownBy(zoned::check).hasMessageContaining("both Asia/Tokyo and Europe/Paris");
    }

    @Test
    void camelCaseStandsForTheColumnInSnakeCase() {
        Pipeline input = Sluice.fromRows(List.of(Map.of("episode_id", 1L)));

        assertThat(List.of(
                        input.map(row -> new Renumbered(2)),
                        input.map(row -> Map.of("episodeId", 2)),
                        input.map(row -> new Renumbered(2), Field.of("episodeId", Type.INT8)),
                        input.batchMap(rows -> List.of(new Renumbered(2)), 1),
                        Sluice.fromRows(List.of(new Renumbered(2)), Field.of("episode_id", Type.INT8))))
                .allSatisfy(rows -> assertThat(rows.materialize()).hasToString("[{\"episode_id\":2}]"));
    }

    @Test
    void aStatedNameThatMatchesNothingIsAnError() throws IOException {
        Field typo = Field.of("hlaf", Type.FLOAT32);
        Pipeline input = blocksOfOneRow();

        assertThatThrownBy(() -> input.map(row -> Map.of("half", 0.5), typo).check())
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("'hlaf'; did you mean 'half'");
        assertThatThrownBy(() -> input.batchMap(rows -> rows, 2, typo).check()).hasMessageContaining("'hlaf'");
        assertThatThrownBy(() -> input.map(row -> new Renumbered(1), typo).take(1))
                .hasMessageContaining("'hlaf'");
        assertThatThrownBy(() -> Sluice.fromRows(Renumbered.class, List.of(), typo))
                .hasMessageContaining("'hlaf'");
    }

    @Test
    void aStatedColumnMayFirstComeInTheLastRow() throws IOException {
        Pipeline late = blocksOfOneRow()
                .map(row -> row.getLong("n") == 2 ? Map.of("late", 1) : Map.of(), Field.of("late", Type.INT8));

        assertThat(late.materialize()).extracting(row -> row.get("late")).containsExactly(null, null, 1);
    }
}
