package io.sluice.writer.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.ComponentProvider;
import io.sluice.spi.Plugins;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any chunks come back equal. */
class RoundTripTest {
    private static final List<Type> LEAVES = Stream.of(
                    "boolean",
                    "int8",
                    "int64",
                    "uint16",
                    "uint64",
                    "float16",
                    "float32",
                    "float64",
                    "string",
                    "binary",
                    "uuid",
                    "date",
                    "decimal(9, 2)")
            .map(Type::parse)
            .collect(Collectors.toCollection(() -> new ArrayList<>(
                    List.of(Type.NULL, Type.duration(Unit.MILLIS), Type.timestamp(Unit.MICROS, "Asia/Tokyo")))));
    private static final List<String> NAMES =
            List.of("a", "b c", "größe", "x/y", "t", "A:b", "a.b", "a_b", "__p", "\\\n°", "rerun.controls.RowId");
    private static final List<Map.Entry<String, Type>> KNOWN = List.copyOf(Plugins.load()
            .named(ComponentProvider.class, "provider", "archetypes")
            .components()
            .entrySet());

    static IntStream seeds() {
        return IntStream.range(0, 200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void chunksComeBackEqual(int seed, @TempDir Path dir) {
        Random random = new Random(seed);
        List<ChunkSchema> schemas = Stream.generate(() -> schema(random))
                .limit(1 + random.nextInt(5))
                .toList();
        List<Chunk> chunks = Stream.generate(() -> chunk(pick(schemas, random), random))
                .limit(random.nextInt(12))
                .toList();
        Path file = dir.resolve("chunks.rrd");

        WriteResult result = ChunkStream.of(chunks).write(file.toString());

        assertThat(Recorded.in(file).byLayout()).isEqualTo(new Recorded(chunks).byLayout());
        assertThat(result.rows())
                .isEqualTo(chunks.stream().mapToLong(Chunk::rowCount).sum());
    }

    private static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    private static Stream<String> names(int most, Random random) {
        return Stream.generate(() -> pick(NAMES, random)).limit(most).distinct();
    }

    private static ChunkSchema schema(Random random) {
        List<Timeline> timelines = names(random.nextInt(4), random)
                .map(name -> new Timeline(name, pick(List.of(TimeType.values()), random)))
                .toList();
        Map<String, Component> components = new LinkedHashMap<>();
        for (int i = random.nextInt(4); i >= 0; i--) {
            Map.Entry<String, Type> known = pick(KNOWN, random);
            int sort = random.nextInt(4);
            String name = sort == 0 ? pick(NAMES, random) : known.getKey();
            components.put(
                    name, new Component(name, sort < 2 ? type(0, random) : known.getValue(), random.nextBoolean()));
        }
        return new ChunkSchema(
                new EntityPath(names(random.nextInt(4), random).toList()), timelines, List.copyOf(components.values()));
    }

    private static Type type(int depth, Random random) {
        return switch (depth > 2 ? 9 : random.nextInt(8)) {
            case 0 -> Type.list(type(depth + 1, random));
            case 1 -> Type.fixedList(type(depth + 1, random), 1 + random.nextInt(4));
            case 2 ->
                Type.struct(names(3, random)
                        .map(name -> Field.of(name, type(depth + 1, random)))
                        .toList());
            case 3 -> Type.map(Type.STRING, type(depth + 1, random));
            default -> pick(LEAVES, random);
        };
    }

    /** It is a slice, as most chunks of a stream are. */
    private static Chunk chunk(ChunkSchema schema, Random random) {
        int rows = 2 + random.nextInt(random.nextInt(10) == 0 ? 3000 : 20);
        double nulls = pick(List.of(0.0, 0.0, 0.2, 1.0), random);
        return new Chunk(
                        schema,
                        schema.timelines().stream()
                                .map(timeline -> Column.of(
                                        Type.INT64, random.longs(rows).boxed().toList()))
                                .toList(),
                        schema.components().stream()
                                .map(component -> Column.of(
                                        component.cellType(), values(component.cellType(), rows, nulls, random)))
                                .toList())
                .slice(1, rows);
    }

    private static List<Object> values(Type type, int count, double nulls, Random random) {
        return Stream.generate(() -> random.nextDouble() < nulls ? null : value(type, nulls, random))
                .limit(count)
                .toList();
    }

    private static Object value(Type type, double nulls, Random random) {
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT8 -> random.nextInt(256) - 128;
            case INT64 -> random.nextLong();
            case UINT16, UINT32 -> random.nextInt(1 << 16);
            case UINT64 -> new BigInteger(64, random);
            case FLOAT16 -> random.nextInt(64) / 4f;
            case FLOAT32 -> Float.intBitsToFloat(random.nextInt());
            case FLOAT64 -> pick(List.of(Double.NaN, -0.0, 1e300, random.nextGaussian()), random);
            case STRING -> pick(NAMES, random).repeat(random.nextInt(3));
            case BINARY -> pick(NAMES, random).repeat(random.nextInt(3)).getBytes(UTF_8);
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case DATE -> LocalDate.ofEpochDay(random.nextInt(30_000));
            case DECIMAL -> BigDecimal.valueOf(random.nextInt(1_000_000), 2);
            case DURATION -> Duration.ofMillis(random.nextInt());
            case TIMESTAMP -> Instant.ofEpochMilli(random.nextInt());
            case LIST -> values(type.element().type(), random.nextInt(4), nulls, random);
            case FIXED_LIST -> values(type.element().type(), type.length(), nulls, random);
            case MAP ->
                Collections.singletonMap(
                        "key",
                        values(type.element().type().fields().get(1).type(), 1, nulls, random)
                                .get(0));
            case STRUCT -> {
                Map<String, Object> members = new LinkedHashMap<>();
                type.fields()
                        .forEach(field -> members.put(
                                field.name(),
                                values(field.type(), 1, nulls, random).get(0)));
                yield members;
            }
            default -> throw new AssertionError(type);
        };
    }
}
