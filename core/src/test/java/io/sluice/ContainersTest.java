package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.sluice.data.Block;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.time.DayOfWeek;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nested values, in Java and in columns. */
class ContainersTest {
    private record Point(int x) {}

    private record Optionals(OptionalInt i, OptionalLong l, OptionalDouble d) {}

    private record Buffers(ByteBuffer b, ShortBuffer s, IntBuffer i, LongBuffer l, FloatBuffer f, DoubleBuffer d) {}

    private record Sets(Set<Point> any, SortedSet<String> sorted, EnumSet<DayOfWeek> days, ImmutableSet<Long> fixed) {}

    private record Maps(
            SortedMap<String, Point> sorted,
            EnumMap<DayOfWeek, Integer> days,
            ImmutableMap<Long, ImmutableList<String>> fixed) {}

    private record Scalars(char c, URI uri, BigInteger big, BigDecimal price, ZonedDateTime zoned, OffsetDateTime at) {}

    static Stream<Record> records() {
        return Stream.of(
                new Optionals(OptionalInt.of(1), OptionalLong.of(2), OptionalDouble.of(0.5)),
                new Optionals(OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty()),
                new Buffers(
                        ByteBuffer.wrap(new byte[] {1, 2}, 1, 1),
                        ShortBuffer.wrap(new short[] {3}),
                        IntBuffer.wrap(new int[] {4}),
                        LongBuffer.wrap(new long[] {5}),
                        FloatBuffer.wrap(new float[] {0.1f}),
                        DoubleBuffer.wrap(new double[] {0.1})),
                new Sets(
                        Set.of(new Point(1)),
                        new TreeSet<>(Set.of("b", "a")),
                        EnumSet.of(DayOfWeek.MONDAY),
                        ImmutableSet.of(7L)),
                new Maps(
                        new TreeMap<>(Map.of("a", new Point(1))),
                        new EnumMap<>(Map.of(DayOfWeek.FRIDAY, 5)),
                        ImmutableMap.of(1L, ImmutableList.of("x"))),
                new Scalars(
                        'é',
                        URI.create("s3://b/k"),
                        BigInteger.TEN.pow(30),
                        new BigDecimal("19.90"),
                        ZonedDateTime.parse("2026-01-01T09:00+09:00[Asia/Tokyo]"),
                        OffsetDateTime.parse("2026-01-01T09:00-03:30")));
    }

    @ParameterizedTest
    @MethodSource("records")
    void aRecordReadsBackEqual(Record record) {
        assertThat(Sluice.fromRows(List.of(record)).take(1).get(0).as(record.getClass()))
                .isEqualTo(record);
    }

    @Test
    void aNumberGoesIntoAnyComponentThatHoldsItExactly() {
        record Narrow(byte b, short s, long l, float f, double d, BigInteger i, BigDecimal e) {}
        Map<String, Object> row = Map.of("b", 1L, "s", 2.0, "l", 3, "f", 0.5, "d", 4L, "i", 5.0, "e", 19.99);

        assertThat(Sluice.fromRows(List.of(row)).take(1).get(0).as(Narrow.class))
                .isEqualTo(new Narrow((byte) 1, (short) 2, 3, 0.5f, 4, BigInteger.valueOf(5), new BigDecimal("19.99")));
        for (Object misfit : List.of(0.5, 1L << 40, Double.NaN, "x")) {
            assertThatThrownBy(() -> Sluice.fromRows(List.of(Map.of("x", misfit)))
                            .take(1)
                            .get(0)
                            .as(Point.class))
                    .hasMessageContaining("is not exactly");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map<string, list<float32[2][3]>>",
                "struct<a: decimal(9, 2), \"b \"\"c\"\"\": binary(4)>",
                "list<timestamp[ns, Asia/Tokyo]>",
                "struct<t: time[ms], d: duration[s], s: timestamp[us]>"
            })
    void aTypeReadsBackFromItsSpelling(String spelling) {
        assertThat(Type.parse(spelling)).hasToString(spelling);
    }

    @Test
    void aCastReachesIntoListsAndStructsAndNamesTheRowThatFails() {
        Column lists = Column.of(
                Type.parse("list<struct<a: int64>>"),
                Arrays.asList(List.of(Map.of("a", 1)), null, List.of(Map.of("a", 300))));

        assertThat(lists.cast(Type.parse("struct<b: string, a: int16>[1]")).text(2))
                .isEqualTo("[{\"b\":null,\"a\":300}]");
        assertThatThrownBy(() -> lists.cast(Type.parse("list<struct<a: int8>>")))
                .isInstanceOfSatisfying(
                        CastException.class, e -> assertThat(e.row()).isEqualTo(2));
        assertThatThrownBy(() -> lists.cast(Type.parse("struct<a: int64>[2]"))).hasMessageContaining("a list of 1");
        assertThatThrownBy(() -> lists.cast(Type.parse("list<struct<b: int64>>")))
                .hasMessageContaining("cannot cast");
    }

    @Test
    void rowsAreGroupedByAllTheirValuesWithEveryNanAlike() {
        Type type = Type.parse("struct<s: list<string>, x: float64, b: boolean, n: int8>");
        Map<String, Object> one = Map.of("s", List.of("a", "b"), "x", Double.NaN, "b", true, "n", 1);
        Map<String, Object> other = Map.of("s", List.of("ab"), "x", Double.NaN, "b", true, "n", 1);
        Block block = Block.of(Schema.of(Field.of("v", type)), Column.of(type, Arrays.asList(one, other, null, one)));

        assertThat(block.groups()).containsExactly(new int[] {0, 3}, new int[] {1}, new int[] {2});
    }
}
