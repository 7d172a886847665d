package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Records that are written read back equal, or are refused. */
class RecordFilesTest {
    private static final Instant NOW = Instant.parse("2026-07-01T20:00:00.123456789Z");

    record Point(float x, float y) {}

    record Box<T>(T value) {}

    record Scalars(boolean flag, byte tiny, short small, char letter, DayOfWeek day, UUID id, Path path, URI uri) {}

    record Numbers(BigDecimal price, BigInteger count, List<BigDecimal> parts, OptionalLong maybe, double zero) {}

    record Times(LocalDate date, LocalTime time, LocalDateTime local, Instant instant, Duration span) {}

    record Zoned(ZonedDateTime at, List<OffsetDateTime> offsets) {}

    record Groups(
            Set<Short> set,
            Collection<Long> longs,
            EnumSet<DayOfWeek> days,
            ImmutableList<String> names,
            SortedMap<Integer, Point> sorted,
            Map<String, List<? extends Point>> paths) {}

    record Generic(Box<Box<Point>> boxed, List<Box<Byte>> boxes, Optional<Box<Set<String>>> maybe) {}

    record Buffers(ByteBuffer bytes, FloatBuffer floats) {}

    record Tree(String name, List<Tree> children) {}

    record Day(String note, Map<String, Long> counts, List<Point> path, BigDecimal price, Instant at) {}

    sealed interface Shape permits Circle {}

    record Circle(double radius) implements Shape {}

    record Drawing(Shape shape) {}

    record Bag(Collection<Long> items) {}

    record Loose(Map<String, Object> values) {}

    @SuppressWarnings("ArrayRecordComponent") // Users declare them.
    record Tensors(float[][] matrix, byte[] bytes, String[] words) {}

    @TempDir
    Path dir;

    private static Numbers priced(String price) {
        return new Numbers(
                new BigDecimal(price),
                BigInteger.TEN.pow(30),
                List.of(new BigDecimal(price)),
                OptionalLong.empty(),
                -0.0);
    }

    private static Zoned zoned(String zone) {
        ZonedDateTime at = NOW.atZone(ZoneId.of(zone));
        return new Zoned(at, List.of(at.toOffsetDateTime()));
    }

    static Stream<List<Record>> samples() {
        Point point = new Point(0.1f, Float.NaN);
        LocalDateTime last = LocalDateTime.parse("9999-12-31T23:59:59");
        return Stream.of(
                List.of(new Scalars(
                        true,
                        (byte) -1,
                        (short) 2,
                        ' ',
                        DayOfWeek.MONDAY,
                        new UUID(1, -2),
                        Path.of("a/b"),
                        URI.create("s3://b/k"))),
                List.of(priced("19.99"), priced("5.00")),
                List.of(priced("19.9"), priced("100"), priced("0.1234567890123456789012345")),
                List.of(
                        new Times(last.toLocalDate(), LocalTime.MAX, last, NOW, Duration.ofNanos(-1)),
                        new Times(null, null, null, null, null)),
                List.of(zoned("Asia/Tokyo"), new Zoned(null, List.of())),
                List.of(zoned("UTC")),
                List.of(zoned("Z")),
                List.of(zoned("-03:30")),
                List.of(
                        new Groups(
                                Set.of((short) 1),
                                List.of(1L, 1L),
                                EnumSet.of(DayOfWeek.FRIDAY),
                                ImmutableList.of("a"),
                                new TreeMap<>(Map.of(1, point)),
                                Map.of("a", List.of(point))),
                        new Groups(Set.of(), null, null, null, null, Map.of("b", List.of()))),
                List.of(
                        new Generic(
                                new Box<>(new Box<>(point)),
                                List.of(new Box<>((byte) 1)),
                                Optional.of(new Box<>(Set.of("a")))),
                        new Generic(null, null, Optional.empty())),
                List.of(new Box<>(List.of(1L)), new Box<>(null)),
                List.of(new Loose(Map.of("a", 1L)), new Loose(Map.of("b", 2L))),
                List.of(new Buffers(ByteBuffer.wrap(new byte[] {1, 2}, 1, 1), FloatBuffer.wrap(new float[] {0.1f}))),
                List.of(new Tree("a", List.of(new Tree("b", List.of(new Tree("c", List.of())))))));
    }

    private Pipeline written(Pipeline rows, String name) {
        rows.writeParquet(dir.resolve(name));
        return Sluice.readParquet(dir.resolve(name));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void readsBackEqual(List<Record> rows) {
        Class<? extends Record> type = rows.get(0).getClass();
        Pipeline returned = Sluice.fromRows(List.of(Map.of())).flatMap(unused -> rows);

        assertThat(written(Sluice.fromRows(rows), "a.parquet").stream(type).toList())
                .isEqualTo(rows);
        assertThat(written(returned, "b.parquet").stream(type).toList()).isEqualTo(rows);
    }

    @Test
    void arraysReadBackFromParquetAndFromJsonLines() {
        Tensors tensors = new Tensors(new float[][] {{0.1f}, {}}, new byte[] {-1, 0}, new String[] {"1", null});
        Pipeline rows = Sluice.fromRows(List.of(tensors));
        rows.writeJsonl(dir.resolve("a.jsonl"));

        assertThat(List.of(written(rows, "a.parquet"), Sluice.read(dir.resolve("a.jsonl"))))
                .allSatisfy(read -> assertThat(read.stream(Tensors.class).toList())
                        .usingRecursiveComparison()
                        .isEqualTo(List.of(tensors)));
    }

    @Test
    void oneClassGivesOneSchemaWhateverItsValues() {
        List<List<Day>> days = List.of(
                List.of(),
                List.of(new Day(null, null, null, null, null)),
                List.of(new Day("a", Map.of("x", 1L), List.of(), new BigDecimal("1.5"), Instant.EPOCH)),
                List.of(new Day("b", Map.of("y", 2L), List.of(new Point(1, 2)), new BigDecimal("0.125"), NOW)));

        for (int day = 0; day < days.size(); day++) {
            assertThat(written(Sluice.fromRows(Day.class, days.get(day)), day + ".parquet")
                            .schema())
                    .hasToString("note: string, counts: map<string, int64>, path: list<struct<x: float32, y: float32>>,"
                            + " price: decimal(38, 18), at: timestamp[ns, UTC]");
        }
        assertThat(Sluice.read(dir).stream(Day.class))
                .containsExactlyElementsOf(days.stream().flatMap(List::stream).toList());
    }

    static Stream<Map.Entry<String, List<Record>>> unreadable() {
        return Stream.of(
                Map.entry("sealed Shape", List.of(new Drawing(new Circle(1)))),
                Map.entry("holds Point", List.of(new Box<>(new Point(1, 2)))),
                Map.entry("both Integer and Long", List.of(new Box<>(1), new Box<>(2L))),
                Map.entry("both Long and String", List.of(new Loose(Map.of("a", 1L)), new Loose(Map.of("a", "x")))),
                Map.entry("declare a Set", List.of(new Bag(Set.of(1L)))),
                Map.entry("both Asia/Tokyo and UTC", List.of(zoned("Asia/Tokyo"), zoned("UTC"))));
    }

    @ParameterizedTest
    @MethodSource("unreadable")
    void whatWouldNotReadBackIsRefused(Map.Entry<String, List<Record>> example) {
        assertThatThrownBy(() -> Sluice.fromRows(example.getValue()))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(example.getKey());
    }

    @Test
    void aStatedTypeSettlesARefusal() {
        Pipeline circles = Sluice.fromRows(
                List.of(new Drawing(new Circle(1))), Field.of("shape", Type.parse("struct<radius: float64>")));

        assertThat(circles.materialize()).hasToString("[{\"shape\":{\"radius\":1.0}}]");
    }

    @Test
    void aListWithRepeatsIsNoSet() {
        record Unique(Set<Long> items) {}

        assertThatThrownBy(() -> Sluice.fromRows(List.of(new Bag(List.of(1L, 1L)))).stream(Unique.class)
                        .toList())
                .hasMessageContaining("column 'items': the list repeats an element");
    }
}
