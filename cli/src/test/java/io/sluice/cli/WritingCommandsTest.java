package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.Plugins;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingCommandsTest {
    @TempDir
    Path dir;

    private Path input;
    private Path output;

    @BeforeEach
    void writeInput() throws IOException {
        input = Files.writeString(dir.resolve("in.csv"), "mos,vif,clip_id\n1.5,0.25,a\n2.5,0.75,b\n3.5,0.5,c\n");
        output = dir.resolve("out.parquet");
    }

    @Test
    void aFolderOfAnotherFormatIsAskedForByItsWriter() {
        String folder = dir + "/out/";

        Run.output("convert", input, "-o", folder, "--to", "jsonl", "--compression", "gzip", "--shard-size", "2");

        assertThat(dir.resolve("out").toFile().list())
                .containsExactlyInAnyOrder("part-00000.jsonl.gz", "part-00001.jsonl.gz");
        assertThat(Run.output("cat", folder)).isEqualTo(Run.output("cat", input));
    }

    @Test
    void aBareIndexFlagLeavesTheNextWordAlone() {
        Run.output("convert", "--layout", "features", "--index", input, "-o", output);
        assertThat(Run.output("cat", output))
                .startsWith("{\"clip_id\":\"a\",\"vif\":0.25,\"mos\":1.5,\"__index_level_0__\":0}");
        Run.output("convert", "--layout", "features", "--index=clip_id", input, "-o", output, "--overwrite");
        assertThat(Run.output("schema", "--json", output))
                .contains("index_columns\\\":[\\\"clip_id")
                .doesNotContain("__index");
    }

    @Test
    void inspectShowsGroupsCodecsAndRepeatedFooterKeys() {
        Run.output(
                "convert", input, "-o", output, "--footer", "a=1,2", "--footer", "b=\033[2J", "--compression", "gzip");
        assertThat(Run.output("inspect", output))
                .contains("3 rows in 1 row group", "\\u001b[2J")
                .containsPattern("vif +DOUBLE +GZIP")
                .containsPattern("\na +1,2");
        assertThat(Run.output("inspect", "--json", output))
                .contains("\"rows\":3", "\"codec\":\"GZIP\"", "\"a\":\"1,2\"", "\"schema_version\":1");
        assertThat(Run.of("inspect", "--format", "parquet", input).err()).contains("in.csv: not a Parquet file");
        assertThat(Run.output("inspect", input))
                .contains("in.csv: csv, 1 file, ")
                .containsPattern("vif +float64");
    }

    @Test
    void switchesOverrideALayoutsDefaults() {
        Run.output(
                "convert",
                "../examples/data/records.jsonl",
                "-o",
                dir + "/a/",
                "--layout",
                "examples",
                "--no-sidecar",
                "--no-summary",
                "--event-log",
                "none");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in.csv", "a", "a.rejects.jsonl");
        assertThat(dir.resolve("a").toFile().list()).containsExactly("train-00000.parquet");
        assertThat(Run.of("convert", input, "-o", output, "--sidecar", "--no-sidecar")
                        .code())
                .isEqualTo(2);
    }

    @Test
    void checkFailsWhenAShardIsGone() throws IOException {
        assertThat(Run.output("convert", input, "-o", dir + "/a/", "--shard-size", "2", "--sidecar"))
                .contains("3 rows in 2 files");
        Files.delete(dir.resolve("a/part-00001.parquet"));
        Run run = Run.of("check", dir + "/a/");
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).contains("a/part-00001.parquet: it is missing");
    }

    @Test
    void onlyTheExamplesLayoutHasADefaultOutput() {
        assertThat(Run.of("convert", input).err()).contains("there is no output");
        Writer writer = Plugins.load().writer("parquet");
        assertThat(writer.defaultOutput(
                                Settings.of("writer", writer.options(), List.of(Setting.of("layout", "examples"))))
                        .orElseThrow())
                .matches("\\.aiwg/training/exports/canonical-\\d{8}T\\d{6}Z\\.parquet");
    }
}
