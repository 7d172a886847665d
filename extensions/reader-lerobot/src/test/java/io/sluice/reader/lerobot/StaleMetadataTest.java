package io.sluice.reader.lerobot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.Row;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleMetadataTest {
    private static final String FIRST = "data/chunk-000/file-000.parquet";
    private static final String SECOND = "data/chunk-000/file-001.parquet";

    @TempDir
    Path dir;

    private List<Row> frames(Setting... settings) {
        return Sluice.readLerobot(dir, settings).select("frames").materialize();
    }

    private void rewrite(String path, Pipeline rows) {
        Sluice.fromRows(rows.materialize()).writeParquet(dir.resolve(path), WriteOptions.overwrite());
    }

    @Test
    void wrongRangesGiveNoOtherEpisodesFrames() throws IOException {
        Datasets.version3(dir, 6);
        List<Row> expected = frames();
        String metadata = "meta/episodes/chunk-000/file-000.parquet";
        rewrite(
                metadata,
                Sluice.read(dir.resolve(metadata))
                        .withColumn("dataset_from_index", Expr.parse("dataset_from_index + 1"))
                        .withColumn("dataset_to_index", Expr.parse("dataset_to_index + 1")));
        assertThat(frames()).isEqualTo(expected);
        assertThat(frames(LerobotOptions.episodes(1))).containsExactly(expected.get(1));
    }

    @Test
    void framesAreFoundInWhicheverFilesHoldThem() throws IOException {
        Datasets.version3(dir, 6);
        List<Row> expected = frames();
        // Episode 2 is cut in two, and episode 3 moves whole.
        rewrite(
                "data/chunk-001/file-000.parquet",
                Sluice.read(dir.resolve(FIRST), ReadOptions.filter(Expr.parse("index > 3"))));
        rewrite(FIRST, Sluice.read(dir.resolve(FIRST), ReadOptions.filter(Expr.parse("index <= 3"))));
        Files.move(dir.resolve(SECOND), dir.resolve("data/chunk-000/file-007.parquet"));

        assertThat(frames()).isEqualTo(expected);
        assertThat(frames(LerobotOptions.episodes(5))).containsExactly(expected.get(5));
        assertThat(Sluice.read(dir, ReadOptions.filePathColumn("file"))
                        .select("file")
                        .materialize()
                        .get(3)
                        .getString("file"))
                .endsWith("chunk-001/file-000.parquet");
    }

    @Test
    void framesThatAreNowhereAreAnError() throws IOException {
        Files.delete(Datasets.version3(dir, 6).resolve(SECOND));
        assertThatThrownBy(this::frames).hasMessageContainingAll("file-001.parquet", "episode 4");
    }

    @Test
    void aFileThatIsNamedAfterAnEpisodeMayHoldAnother() throws IOException {
        Datasets.version2(dir, "v2.1", 1, "a");
        rewrite("data/chunk-000/episode_000000.parquet", Sluice.fromRows(List.of(Map.of("episode_index", 7L))));
        assertThatThrownBy(this::frames).hasMessageContaining("episode 0 has 0 frames");
    }

    @Test
    void aPartOfADatasetIsReadOnlyWhenAskedFor() throws IOException {
        Datasets.replace(
                Datasets.version2(dir, "v2.1", 3, "a").resolve("meta/info.json"),
                "'total_episodes': 3",
                "'total_episodes': 9");
        assertThatThrownBy(Sluice.read(dir)::count).hasMessageContainingAll("3 of the 9 episodes", "episodes=0-2");
        assertThat(frames(Setting.of("episodes", "0-2"))).hasSize(3);
    }

    @Test
    void aRepeatedEpisodeDoesNotStandInForAMissingOne() throws IOException {
        Datasets.replace(
                Datasets.version2(dir, "v2.0", 3, "a").resolve("meta/episodes.jsonl"),
                "'episode_index':2",
                "'episode_index':1");
        assertThatThrownBy(Sluice.read(dir)::count).hasMessageContaining("episode 1 twice");
    }
}
