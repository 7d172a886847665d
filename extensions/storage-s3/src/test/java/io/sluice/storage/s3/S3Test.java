package io.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.spi.Plugins;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Source;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.testkit.RepeatingCluster;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3Test {
    private final S3Server s3 = S3Server.shared();
    private final String bucket = s3.newBucket();
    private final String root = "s3://" + bucket + "/";
    private final Setting input = ReadOptions.storageOptions(s3.options());
    private final Setting output = WriteOptions.outputStorage(s3.options());

    @TempDir
    Path dir;

    @Test
    void aListingOfSeveralPagesIsComplete() {
        List<String> keys =
                IntStream.range(0, 2_500).mapToObj("many/%04d.bin"::formatted).toList();
        keys.parallelStream().forEach(key -> s3.put(bucket, key, new byte[1]));
        for (String location : List.of("many", "many/*.bin")) {
            assertThat(Sluice.readFiles(root + location, input).materialize().stream()
                            .map(row -> row.getString("file_path")))
                    .isEqualTo(keys.stream().map(key -> root + key).toList());
        }
    }

    @Test
    void demonstrationsGoFromHdf5ToS3AndComeBackAsTheSameEpisodes() {
        try (WritableHdfFile file = HdfFile.write(dir.resolve("demos.h5"))) {
            WritableGroup data = file.putGroup("data");
            for (int demo = 0; demo < 3; demo++) {
                WritableGroup group = data.putGroup("demo_" + demo);
                group.putAttribute("task", "lift " + demo);
                group.putDataset(
                        "actions",
                        Collections.nCopies(demo + 2, new float[] {demo, 0.1f}).toArray(float[][]::new));
                WritableGroup observations = group.putGroup("obs");
                observations.putDataset(
                        "joints",
                        Collections.nCopies(demo + 2, new double[] {1, 2}).toArray(double[][]::new));
                observations.putDataset("gripper", IntStream.range(0, demo + 2).toArray());
            }
        }
        Pipeline episodes = Sluice.readHdf5(
                        dir.resolve("demos.h5"),
                        Hdf5Options.groups("/data/demo_*"),
                        Hdf5Options.attrs("task"),
                        Hdf5Options.groupPathColumn("demo"))
                .toRobotRows(
                        RobotOptions.episodeIdKey("demo"),
                        RobotOptions.fps(20),
                        RobotOptions.actionKey("actions"),
                        RobotOptions.stateKey("obs/joints", "obs/gripper"));
        episodes.writeParquet(
                root + "episodes/", output, ParquetWriteOptions.shardSize(2), ParquetWriteOptions.validateRoundTrip());

        List<Row> back = Sluice.read(root + "episodes", input).materialize();
        assertThat(back).isEqualTo(episodes.materialize());
        RobotRow last = RobotRow.of(back.get(2));
        assertThat(List.of(last.episodeId(), last.tasks(), last.numFrames()))
                .containsExactly("/data/demo_2", List.of("lift 2"), 4);
        assertThat(last.frames().row(3))
                .hasToString(
                        "{\"frame_index\":3,\"timestamp\":0.15,\"action\":[2.0,0.1],\"observation.state\":[1.0,2.0,3.0]}");
    }

    @Test
    void aClustersPartsAreCopiedIntoPlaceAndItsAttemptsRemoved() {
        Samples.episodes(0, 5, 10).writeParquet(root + "in/", output, ParquetWriteOptions.shardSize(2));
        Pipeline rows = Sluice.read(root + "in/", input, ReadOptions.numShards(3));

        WriteResult result = rows.writeOn(new RepeatingCluster(), root + "out/");

        assertThat(Sluice.read(root + "out/", input).materialize()).isEqualTo(rows.materialize());
        assertThat(s3.keys(bucket).stream()
                        .filter(key -> !key.startsWith("in/"))
                        .map(key -> root + key))
                .isEqualTo(result.files());
    }

    @Test
    void aLargeFileGoesUpInParts() {
        Pipeline rows = Samples.episodes(0, 200, 100_000);
        rows.writeParquet(root + "large.parquet", output);
        assertThat(s3.client
                        .headObject(request -> request.bucket(bucket).key("large.parquet"))
                        .eTag())
                .contains("-2");
        assertThat(Sluice.read(root + "large.parquet", input).materialize()).isEqualTo(rows.materialize());
    }

    @Test
    void aFailedRunLeavesNoObjectAndNoUpload() {
        Pipeline failing = Samples.episodes(0, 50, 10).filter(row -> 1 / (40 - row.getInt("episode_id")) >= 0);
        assertThatThrownBy(() -> failing.writeParquet(root + "out/", output, ParquetWriteOptions.shardSize(5)))
                .isInstanceOf(RuntimeException.class);
        assertThat(s3.keys(bucket)).isEmpty();
        assertThat(s3.client
                        .listMultipartUploads(request -> request.bucket(bucket))
                        .uploads())
                .isEmpty();
    }

    @Test
    void aCompletionWhoseAnswerIsLostStillCounts() throws IOException {
        try (LossyRelay relay = new LossyRelay(URI.create(s3.endpoint).getPort(), "<CompleteMultipartUpload")) {
            Map<String, String> options = new HashMap<>(s3.options());
            options.put("endpoint", relay.url());

            Samples.episodes(0, 2, 10).writeParquet(root + "a.parquet", WriteOptions.outputStorage(options));

            assertThat(relay.hasLost).isTrue();
        }
        assertThat(Samples.ids(Sluice.read(root + "a.parquet", input))).containsExactly(0L, 1L);
    }

    @Test
    void anObjectThatAppearsMeanwhileIsKept() throws IOException {
        Storage storage = Plugins.load().storageOf(root, s3.options());
        try (Staging staging = storage.stage(root + "a", Staging.Terms.ofFile(false))) {
            staging.create(Staging.OUTPUT).seal();
            s3.put(bucket, "a", new byte[7]);
            assertThatThrownBy(() -> staging.publish(List.of(), "")).hasMessageContaining("overwrite");
        }
        assertThat(storage.stat(root + "a").map(Storage.Entry::size)).contains(7L);
    }

    @Test
    void anObjectThatChangesAfterItWasListedIsAnError() throws IOException {
        s3.put(bucket, "a", new byte[] {1});
        Storage storage = Plugins.load().storageOf(root, s3.options());
        try (RandomAccess file = storage.open(storage.list(root).get(0))) {
            s3.put(bucket, "a", new byte[] {2});
            assertThatThrownBy(() -> file.read(0, 1)).hasMessageContaining("changed while it was being read");
        }
    }

    @Test
    void deniedIsToldFromMissingAndShowsNoSecret() {
        assertThatThrownBy(Sluice.read(root + "none.parquet", input)::count)
                .hasMessageContainingAll("none.parquet", "no such file");
        assertThatThrownBy(Sluice.read("s3://no-bucket/a.parquet", input)::count)
                .hasMessageContaining("no bucket no-bucket");
        Map<String, String> wrong = new HashMap<>(s3.options());
        wrong.put("secretAccessKey", "wr0ng");
        Throwable denied = catchThrowable(Sluice.read(root + "a.parquet", ReadOptions.storageOptions(wrong))::count);
        assertThat(Throwables.getStackTraceAsString(denied))
                .contains("access is denied (403")
                .doesNotContain("wr0ng", "Signature=");
    }

    @Test
    void aShardsTextHoldsNoCredentials() {
        Samples.episodes(0, 3, 1).writeParquet(root + "a.parquet", output);
        Source source = Sluice.read(root + "a.parquet", input).source();
        assertThat(source + " " + Sluice.read(root + "a.parquet", input).listShards())
                .contains("a.parquet")
                .doesNotContain(S3Server.SECRET);
    }
}
