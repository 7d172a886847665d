package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadableByTest {
    @TempDir
    Path dir;

    private record Step(int id, Instant at, UUID run, List<LocalTime> clocks, Map<String, Duration> laps) {}

    private static Pipeline steps() {
        return Sluice.fromRows(List.of(new Step(
                1,
                Instant.ofEpochSecond(1, 1000),
                new UUID(0, 1),
                List.of(LocalTime.NOON),
                Map.of("a", Duration.ofMillis(5)))));
    }

    private static Pipeline column(String type, Object value) {
        return Sluice.fromRows(List.of(Map.of("x", value)), Field.of("x", Type.parse(type)));
    }

    private static Pipeline keyed(String... keys) {
        return Sluice.fromRows(
                Stream.of(keys).map(key -> Map.of("k", key, "v", 1)).toList());
    }

    private List<String> notes(Pipeline rows, String options) {
        return rows.writeParquet(dir + "/out/", settings("overwrite " + options))
                .notes();
    }

    @Test
    void eachColumnTakesTheNearestTypeAtAnyDepth() {
        assertThat(notes(steps(), "readableBy=spark validateRoundTrip")).isEmpty();

        Pipeline stored = Sluice.read(dir + "/out/");
        assertThat(stored.schema().fields())
                .extracting(field -> field.type().toString())
                .containsExactly(
                        "int32", "timestamp[us, UTC]", "string", "list<duration[us]>", "map<string, duration[us]>");
        assertThat(stored.materialize().get(0).get("clocks")).isEqualTo(List.of(Duration.ofHours(12)));
    }

    @Test
    void aValueThatTheNearestTypeCannotHoldFailsTheWrite() {
        for (Pipeline rows : List.of(
                column("list<timestamp[ns, UTC]>", List.of(Instant.ofEpochSecond(0, 1))),
                column("time[ns]", LocalTime.ofNanoOfDay(1)),
                column("duration[ns]", Duration.ofNanos(1)),
                column("duration[s]", Duration.ofSeconds(Long.MAX_VALUE / 1000)),
                column("decimal(50, 0)", BigDecimal.TEN.pow(38)),
                column("decimal(76, 38)", new BigDecimal("1e-19")))) {
            assertThatThrownBy(() -> notes(rows, "readableBy=spark")).hasMessageContainingAll("'x'", "readableBy=any");
            assertThat(dir).isEmptyDirectory();
        }
    }

    @Test
    void namesAndFoldersThatSparkWouldMisreadFailTheWrite() {
        for (String key : List.of("", "10:00:00", "2026-01-01 10:00:00")) {
            assertThatThrownBy(() -> notes(keyed(key), "readableBy=spark partitionBy=k"))
                    .hasMessageContainingAll("'k'", "Spark");
        }
        assertThatThrownBy(() -> notes(column("struct<a: int8, A: int8>", Map.of("a", 1)), "readableBy=spark"))
                .hasMessageContaining("'a' from 'A'");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void withoutTheOptionOneNoteNamesTheColumnsAndNothingWarns() {
        List<String> warnings = new ArrayList<>();

        assertThat(notes(steps().listener(Outputs.into(warnings)), ""))
                .containsExactly("Spark will refuse or misread 'at', 'run', 'clocks', 'laps'; see --readable-by spark");
        assertThat(warnings).isEmpty();
    }

    @Test
    void theNoteGoesByValuesAndEncodingsToo() {
        Pipeline roots = Sluice.fromRows(IntStream.range(0, 5000)
                .mapToObj(i -> Map.of("x", Math.sqrt(i)))
                .toList());
        Pipeline oldDay = column("date", LocalDate.of(1582, 10, 14));

        assertThat(notes(roots, "byteStreamSplit")).hasSize(1);
        assertThat(notes(roots, "byteStreamSplit readableBy=spark")).isEmpty();
        assertThat(notes(oldDay, "")).hasSize(1);
        assertThat(notes(oldDay, "readableBy=spark")).isEmpty();
        assertThat(Sluice.read(dir + "/out/").materialize()).isEqualTo(oldDay.materialize());
        assertThat(notes(column("date", LocalDate.of(1582, 10, 15)), "")).isEmpty();
        assertThat(notes(column("timestamp[ms, UTC]", Instant.parse("1899-12-31T00:00:00Z")), ""))
                .hasSize(1);
        assertThat(notes(column("timestamp[us, UTC]", Instant.parse("1900-01-01T00:00:00Z")), ""))
                .isEmpty();
        assertThat(notes(keyed("007", "8"), "partitionBy=k")).hasSize(1);
        assertThat(notes(keyed("a", ""), "partitionBy=k")).hasSize(1);
        assertThat(notes(keyed("007", "a"), "partitionBy=k")).isEmpty();
    }

    @Test
    void noFolderLooksLikeOneThatHadoopIsCopying() {
        notes(keyed("a._COPYING_"), "partitionBy=k");

        assertThat(dir.resolve("out").toFile().list()).containsExactly("k=a%2E_COPYING_");
    }
}
