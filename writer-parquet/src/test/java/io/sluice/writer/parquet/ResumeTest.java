package io.sluice.writer.parquet;

import static com.google.common.base.Preconditions.checkState;
import static io.sluice.writer.parquet.Outputs.filesIn;
import static io.sluice.writer.parquet.Outputs.into;
import static io.sluice.writer.parquet.Outputs.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.StorageException;
import io.sluice.expr.Expr;
import io.sluice.testkit.WatchedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
    private static final String OPTIONS = "shardSize=7 sidecar summary overwrite resume";

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();
    private Path input;
    private Path target;
    private Map<String, String> unbroken;

    @BeforeEach
    void writeInputAndAnUnbrokenOutput() throws IOException {
        input = Files.write(
                dir.resolve("in.jsonl"),
                IntStream.range(0, 24)
                        .mapToObj("{\"n\":%1$d,\"s\":[\"v%1$d\"]}"::formatted)
                        .toList());
        target = dir.resolve("target");
        read().writeParquet(dir + "/unbroken/out/", settings(OPTIONS));
        unbroken = filesIn(dir.resolve("unbroken"));
    }

    private Pipeline read(Setting... more) {
        Setting[] all = Stream.concat(Stream.of(ReadOptions.batchSize(5)), Stream.of(more))
                .toArray(Setting[]::new);
        return Sluice.read(input, all).listener(into(warnings));
    }

    private void write(Pipeline rows, String options) {
        rows.writeParquet(target + "/out/", settings(options));
    }

    private void failAfterTwoShards(String options) {
        Pipeline failing = read().filter(row -> {
            checkState(row.getInt("n") < 17, "the input broke");
            return true;
        });
        assertThatThrownBy(() -> write(failing, options)).hasMessageContaining("the input broke");
    }

    @Test
    void aFailureAtAnyStorageCallLeavesOldOrNewAndResumesToTheSameBytes() throws IOException {
        boolean hasFailed = true;
        for (int call = 0; hasFailed; call++) {
            write(read(ReadOptions.maxRows(9)), "shardSize=2 overwrite");
            Map<String, String> old = filesIn(target.resolve("out"));
            try (WatchedFolder watched = new WatchedFolder(target)) {
                BooleanSupplier failure = watched.failCall(call);
                Throwable reported = catchThrowable(() -> read().writeParquet(watched.url("out/"), settings(OPTIONS)));
                hasFailed = failure.getAsBoolean();
                assertThat(reported instanceof StorageException).isEqualTo(hasFailed);
            }
            assertThat(filesIn(target.resolve("out")))
                    .isEqualTo(hasFailed ? old : filesIn(dir.resolve("unbroken/out")));

            write(read().workers(1 + call % 3), OPTIONS);

            assertThat(filesIn(target)).as("after call %s failed", call).isEqualTo(unbroken);
        }
        assertThat(warnings).anyMatch(warning -> warning.contains("kept 3 of the 3 shards"));
    }

    @Test
    void keptShardsAreNotWrittenAgainButADamagedOneIs() throws IOException {
        failAfterTwoShards(OPTIONS);
        Path staged = target.resolve(".out.sluice-tmp/output");
        assertThat(filesIn(staged)).containsOnlyKeys("part-00000.parquet", "part-00001.parquet");
        Files.setLastModifiedTime(staged.resolve("part-00000.parquet"), FileTime.fromMillis(0));
        Files.writeString(staged.resolve("part-00001.parquet"), "x", StandardOpenOption.WRITE);

        write(read(), OPTIONS);

        assertThat(filesIn(target)).isEqualTo(unbroken);
        assertThat(Files.getLastModifiedTime(target.resolve("out/part-00000.parquet"))
                        .toMillis())
                .isZero();
        assertThat(warnings).singleElement().asString().contains("kept 1 of the 2");
    }

    @Test
    void changedOptionsRowsOrInputsAreRefusedAndTheShardsKept() throws IOException {
        failAfterTwoShards(OPTIONS);
        Map<String, String> left = filesIn(target);
        assertThatThrownBy(() -> write(read(), OPTIONS + " compression=gzip"))
                .hasMessageContaining("the options have changed");
        assertThatThrownBy(() -> write(read(ReadOptions.maxRows(20)), OPTIONS))
                .hasMessageContaining("the options have changed");
        assertThatThrownBy(() -> write(read().filter(Expr.col("n").ne(9)), OPTIONS))
                .hasMessageContaining("the rows have changed");
        assertThatThrownBy(() -> write(read().filter(Expr.col("n").lt(9)), OPTIONS))
                .hasMessageContaining("the rows have changed");
        Files.setLastModifiedTime(input, FileTime.fromMillis(0));
        assertThatThrownBy(() -> write(read(), OPTIONS)).hasMessageContaining("the inputs have changed");
        assertThat(filesIn(target)).isEqualTo(left);

        write(read(), OPTIONS.replace(" resume", ""));
        assertThat(filesIn(target)).isEqualTo(unbroken);
    }

    @Test
    void withoutTheFlagAFailureLeavesNothing() {
        failAfterTwoShards("shardSize=7");
        assertThat(target).isEmptyDirectory();
    }

    @Test
    void singleFilesAndPartitionsStartOverAndSaySo() {
        read().writeParquet(dir.resolve("a.parquet"), ParquetWriteOptions.resume());
        write(read(), "resume partitionBy=n");
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.endsWith("starts over"));
    }
}
