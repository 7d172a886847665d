package io.sluice.cli.remote;

import static io.sluice.ReadOptions.columnsToRead;
import static io.sluice.ReadOptions.maxRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's two lines, as written, in a JVM whose environment names the servers. */
class EnvironmentTest {
    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            Pipeline aloha = Sluice.readLerobot("hf://datasets/lerobot/aloha_sim_transfer_cube_human");
            aloha.forEach(row -> System.out.println(RobotRow.of(row).numFrames()));
            List<Row> rows = Sluice.readParquet(
                            "s3://my-bucket/episodes/*.parquet", columnsToRead("episode_id", "video"), maxRows(100))
                    .take(5);
            rows.forEach(System.out::println);
        }
    }

    @Test
    void bothLinesWork(@TempDir Path dir) throws IOException, InterruptedException {
        S3Server s3 = S3Server.shared();
        s3.client.createBucket(request -> request.bucket("my-bucket"));
        Pipeline episodes = Samples.episodes(0, 200, 3);
        episodes.writeParquet(
                "s3://my-bucket/episodes/", WriteOptions.outputStorage(s3.options()), ParquetWriteOptions.shardSize(3));
        try (HubServer hub = new HubServer(dir)) {
            hub.token = "hf_saved";
            Samples.copy(Samples.CUBES, hub.commit("lerobot/aloha_sim_transfer_cube_human", "main"));
            Samples.write(dir.resolve("home/token"), "hf_saved\n".getBytes(UTF_8));
            ProcessBuilder program = Samples.java(Program.class.getName());
            program.environment().clear();
            program.environment()
                    .putAll(Map.of(
                            "HF_ENDPOINT",
                            hub.url(),
                            "HF_HOME",
                            dir.resolve("home").toString(),
                            "AWS_ENDPOINT_URL",
                            s3.endpoint,
                            "AWS_REGION",
                            "us-east-1",
                            "AWS_EC2_METADATA_DISABLED",
                            "true",
                            "AWS_ACCESS_KEY_ID",
                            S3Server.KEY_ID,
                            "AWS_SECRET_ACCESS_KEY",
                            S3Server.SECRET));
            Process process = program.start();
            List<String> expected = new ArrayList<>(List.of("4", "6", "5"));
            episodes.drop("note").take(5).forEach(row -> expected.add(row.toString()));
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                    .endsWith(expected.toArray(String[]::new));
            assertThat(process.waitFor()).isZero();
        }
    }
}
