package io.sluice.storage.http;

import static io.sluice.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.storage.http.servers.Samples;
import io.sluice.storage.http.servers.WebServer;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps spare as many bytes as the reader's options do, counted by the server that sends them. */
class BytesReadTest {
    @Test
    void filterAndSelectReadTheBytesOfTheReadersOptions(@TempDir Path dir) throws IOException {
        Samples.episodes(0, 400, 40_000)
                .withColumn("copy", col("video"))
                .writeParquet(dir + "/d/", ParquetWriteOptions.shardSize(100));
        try (WebServer server = new WebServer(dir)) {
            List<String> files = IntStream.range(0, 4)
                    .mapToObj(n -> server.url() + "/d/part-0000" + n + ".parquet")
                    .toList();
            Pipeline all = Sluice.readParquet(files);

            long ofOptions = bytesOf(
                    Sluice.readParquet(
                            files, ReadOptions.filter(col("episode_id").ge(300)), ReadOptions.columnsToRead("video")),
                    server);

            assertThat(bytesOf(all.filter(col("episode_id").ge(300)).select("video"), server))
                    .isEqualTo(ofOptions);
            assertThat(bytesOf(
                            all.rename("episode_id", "n")
                                    .filter(col("n").ge(300))
                                    .select("video"),
                            server))
                    .isEqualTo(ofOptions);
            assertThat(bytesOf(all.filter(row -> row.getLong("episode_id") >= 300), server))
                    .isGreaterThan(5 * ofOptions);
        }
    }

    private static long bytesOf(Pipeline pipeline, WebServer server) {
        long before = server.bytesSent.get();
        assertThat(pipeline.materialize()).hasSize(100);
        return server.bytesSent.get() - before;
    }
}
