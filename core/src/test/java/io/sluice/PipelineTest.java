package io.sluice;

import static io.sluice.LinesReader.numbers;
import static io.sluice.ReadOptions.batchSize;
import static io.sluice.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PipelineTest {
    record Point(double x, double y) {}

    record Episode(long episodeId, String task, List<Double> rewards, Point start) {}

    private static final List<Episode> EPISODES = List.of(
            new Episode(1, "lift", List.of(0.5, 1.0), new Point(1, 2)),
            new Episode(2, null, List.of(), null),
            new Episode(3, "push", List.of(0.25), new Point(3, 4)));

    @TempDir
    Path dir;

    private final Pipeline episodes = Sluice.fromRows(EPISODES);

    @BeforeEach
    void forget() {
        LinesReader.forget();
    }

    @Test
    void recordsGoInAndComeBack() {
        assertThat(episodes.rename("episodeId", "episode_id").stream(Episode.class))
                .containsExactlyElementsOf(EPISODES);
    }

    @Test
    void columnStepsReshape() {
        Pipeline frames = episodes.explode("rewards")
                .withColumn("x", col("start.x").times(2))
                .cast("episodeId", Type.UINT8)
                .drop("task")
                .select("x", "rewards", "episodeId");

        assertThat(frames.schema()).hasToString("x: float64, rewards: float64, episodeId: uint8");
        assertThat(frames.materialize())
                .extracting(row -> List.copyOf(row.toMap().values()))
                .containsExactly(List.of(2.0, 0.5, 1), List.of(2.0, 1.0, 1), List.of(6.0, 0.25, 3));
    }

    @Test
    void stepsRefuseWhatWouldLoseSomething() {
        assertThatThrownBy(() -> episodes.select("tsak").schema()).hasMessageContaining("did you mean 'task'");
        assertThatThrownBy(() -> episodes.rename("task", "start").schema()).hasMessageContaining("exists");
        assertThatThrownBy(() ->
                        episodes.explode("rewards").cast("rewards", Type.INT64).check())
                .hasMessageContaining("'rewards': 0.5 would be truncated");
        assertThatThrownBy(() -> Sluice.fromRows(List.of(Map.of("a", List.of(1), "b", List.of(1, 2))))
                        .explode("a", "b")
                        .check())
                .hasMessageContaining("different lengths");
        assertThatThrownBy(() -> episodes.take(-1)).isInstanceOf(OptionException.class);
    }

    @Test
    void callbacksMergeIntoTheRowAndTakeStatedTypes() {
        Pipeline mapped = episodes.select("episodeId")
                .map(row -> Map.of("half", row.getLong("episodeId") / 2.0), Field.of("half", Type.FLOAT32))
                .filter(col("half").gt(0.5));

        assertThat(mapped.schema()).hasToString("episodeId: int64, half: float32");
        assertThat(mapped.take(1)).hasToString("[{\"episodeId\":2,\"half\":1.0}]");
        assertThat(episodes.filter(row -> row.isNull("task")).count()).isEqualTo(1);
        assertThat(episodes.mapTable(block -> block.slice(1, 3)).count()).isEqualTo(2);
    }

    @Test
    void batchesHaveOneSizeAcrossBlocks() throws IOException {
        Pipeline sizes = Sluice.read(LinesReader.write(dir.resolve("a.lines"), 0, 23), batchSize(4))
                .batchMap(rows -> List.of(Map.of("n", (long) rows.size())), 10);

        assertThat(numbers(sizes)).containsExactly(10L, 10L, 3L);
    }

    @Test
    void callbacksSeeEachRowOnceInOrderOnTheCallingThread() throws IOException {
        writeFiles();
        Thread caller = Thread.currentThread();
        List<Long> seen = new ArrayList<>();

        long kept = Sluice.read(dir, batchSize(7))
                .workers(7)
                .filter(row -> Thread.currentThread().equals(caller) && seen.add(row.getLong("n")))
                .count();

        assertThat(kept).isEqualTo(2000);
        assertThat(seen).isEqualTo(LongStream.range(0, 2000).boxed().toList());
    }

    @Test
    void takeCountsAfterTransformsAndStopsReading() throws IOException {
        writeFiles();

        assertThat(numbers(Sluice.read(dir).filter(col("n").ge(150)).take(2))).containsExactly(150L, 151L);
        assertThat(LinesReader.TOUCHED).hasSize(2);
        assertThat(Sluice.read(dir).take(0)).isEmpty();
    }

    @Test
    void closingAStreamEarlyReleasesFilesAndThreads() throws IOException {
        writeFiles();
        try (Stream<Row> rows = Sluice.read(dir, batchSize(1)).workers(4).stream()) {
            assertThat(rows.skip(250).findFirst().orElseThrow().getLong("n")).isEqualTo(250);
            assertThat(LinesReader.OPEN_STREAMS).hasPositiveValue();
        }
        assertReleased();
    }

    @Test
    void theFirstFailureInSourceOrderEndsTheRunAndLeaksNothing() throws IOException {
        writeFiles();
        Files.writeString(dir.resolve("17.lines"), "early");
        Files.writeString(dir.resolve("18.lines"), "late");

        assertThatThrownBy(() -> Sluice.read(dir).workers(7).check())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("17.lines: 'early'");
        assertReleased();
    }

    @Test
    void progressEndsAtTheTotal() throws IOException {
        Path file = LinesReader.write(dir.resolve("a.lines"), 0, 100);
        List<Progress> reports = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void progress(Progress progress) {
                reports.add(progress);
            }
        };

        assertThat(Sluice.read(file).listener(listener).check()).isEqualTo(100);
        assertThat(reports)
                .last()
                .isEqualTo(new Progress(Progress.Phase.READING, 100, Files.size(file), Files.size(file)));
    }

    private void writeFiles() throws IOException {
        for (int i = 0; i < 20; i++) {
            LinesReader.write(dir.resolve((10 + i) + ".lines"), 100 * i, 100 * i + 100);
        }
    }

    private static void assertReleased() {
        assertThat(LinesReader.OPEN_STREAMS).hasValue(0);
        assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .doesNotContain("sluice-worker");
    }
}
