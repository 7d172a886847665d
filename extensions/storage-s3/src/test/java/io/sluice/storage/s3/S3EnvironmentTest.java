package io.sluice.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.Row;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The README's line, as written, in a JVM whose environment names the server. */
class S3EnvironmentTest {
    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            List<Row> rows = Sluice.readParquet(
                            "s3://my-bucket/episodes/*.parquet",
                            ReadOptions.columnsToRead("episode_id", "video"),
                            ReadOptions.maxRows(100))
                    .take(5);
            rows.forEach(System.out::println);
        }
    }

    @Test
    void theLineWorks() throws IOException, InterruptedException {
        S3Server s3 = S3Server.shared();
        s3.client.createBucket(request -> request.bucket("my-bucket"));
        Pipeline episodes = Samples.episodes(0, 200, 3);
        episodes.writeParquet(
                "s3://my-bucket/episodes/", WriteOptions.outputStorage(s3.options()), FileOptions.shardSize(3));
        ProcessBuilder program = Samples.java(Program.class.getName());
        program.environment().clear();
        program.environment()
                .putAll(Map.of(
                        "AWS_ENDPOINT_URL", s3.endpoint,
                        "AWS_REGION", "us-east-1",
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "AWS_ACCESS_KEY_ID", S3Server.KEY_ID,
                        "AWS_SECRET_ACCESS_KEY", S3Server.SECRET));
        Process process = program.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                .endsWith(episodes.drop("note").take(5).stream()
                        .map(Row::toString)
                        .toArray(String[]::new));
        assertThat(process.waitFor()).isZero();
    }
}
