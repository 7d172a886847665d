package io.sluice.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import io.sluice.StorageException;
import io.sluice.data.Row;
import io.sluice.storage.http.servers.Samples;
import io.sluice.storage.http.servers.WebServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest {
    private static final Setting IMPATIENT = ReadOptions.storageOptions(Map.of("retryMillis", "1", "timeout", "1"));

    @TempDir
    Path dir;

    private WebServer server;
    private List<Row> rows;

    @BeforeEach
    void start() throws IOException {
        server = new WebServer(dir);
        Samples.episodes(0, 300, 4_000).writeParquet(dir.resolve("a.parquet"));
        rows = Sluice.read(dir.resolve("a.parquet")).materialize();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private Pipeline read(String name) {
        return Sluice.read(server.url() + "/" + name, IMPATIENT);
    }

    @Test
    void twoRowsOfOneColumnFetchUnderOneTwentiethOfALargeFile() throws IOException {
        Path file = dir.resolve("large.parquet");
        Samples.episodes(0, 10_000, 10_500).writeParquet(file);
        assertThat(Files.size(file)).isGreaterThan(100 << 20);
        assertThat(read("large.parquet").select("video").take(2))
                .isEqualTo(Sluice.read(file).select("video").take(2));
        assertThat(server.bytesSent.get()).isLessThan(Files.size(file) / 20);
    }

    @Test
    void everyFormatReadsAsItDoesFromDisk() throws IOException {
        Pipeline table = Samples.episodes(0, 2_000, 1).drop("video");
        table.writeJsonl(dir.resolve("a.jsonl"));
        Files.writeString(dir.resolve("a b.csv"), "n,s\n" + "1,x\n".repeat(300_000));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(dir.resolve("b.jsonl.gz")))) {
            Files.copy(dir.resolve("a.jsonl"), out);
        }
        try (WritableHdfFile file = HdfFile.write(dir.resolve("a.h5"))) {
            file.putDataset("x", IntStream.range(0, 100_000).toArray());
        }
        for (String name : List.of("a.parquet", "a.jsonl", "a b.csv", "b.jsonl.gz", "a.h5")) {
            assertThat(read(name + "?x=*").materialize())
                    .as(name)
                    .isEqualTo(Sluice.read(dir.resolve(name)).materialize());
        }
    }

    @Test
    void aLerobotDatasetNeedsNoListing() throws IOException {
        Samples.copy(Samples.CUBES, dir.resolve("cubes"));
        server.fault = exchange ->
                !Files.exists(Path.of(dir + exchange.getRequestURI().getPath())) && WebServer.reply(exchange, 403);
        assertThat(Sluice.readLerobot(server.url() + "/cubes").select("frames").materialize())
                .isEqualTo(Sluice.read(Samples.CUBES).select("frames").materialize());
    }

    @Test
    void aFileWhoseEndIsNotMarkedIsReadOnlyWhenAskedFor() throws IOException {
        try (ServerSocket bare = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            new Thread(() -> answerWithoutLength(bare)).start();
            String url = "http://127.0.0.1:" + bare.getLocalPort() + "/a.csv";
            assertThatThrownBy(Sluice.read(url)::count).hasMessageContaining("allowUnknownLength");
            assertThat(Sluice.read(url, ReadOptions.storageOptions(Map.of("allowUnknownLength", "true")))
                            .count())
                    .isOne();
        }
    }

    private static void answerWithoutLength(ServerSocket bare) {
        while (true) {
            try (Socket client = bare.accept()) {
                List<String> request = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                String body = request.get(0).startsWith("HEAD") ? "" : "id\n1\n";
                client.getOutputStream().write(("HTTP/1.0 200 OK\r\n\r\n" + body).getBytes(UTF_8));
            } catch (IOException closed) {
                return;
            }
        }
    }

    @Test
    void aDroppedConnectionResumesAtItsLastByte() throws IOException {
        server.mostBodyBytes = 50_000;
        assertThat(read("a.parquet").materialize()).isEqualTo(rows);
        assertThat(server.bytesSent.get()).isLessThan(2 * Files.size(dir.resolve("a.parquet")));
    }

    @Test
    void aConnectionThatAlwaysDropsIsAnError() {
        server.mostBodyBytes = 0;
        assertThatThrownBy(read("a.parquet")::materialize)
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("a.parquet", "6 tries");
    }

    @ParameterizedTest
    @ValueSource(ints = {408, 429, 500, 502, 503, 504})
    void aPassingFailureIsRetried(int status) {
        AtomicInteger calls = new AtomicInteger();
        server.fault =
                exchange -> calls.incrementAndGet() % 2 == 1 && WebServer.reply(exchange, status, "Retry-After", "0");
        assertThat(read("a.parquet").materialize()).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource({"202, answered 202", "204, answered 204", "302, not an http or https address"})
    void anAnswerWithoutTheFileIsAnError(int status, String problem) {
        server.fault = exchange -> WebServer.reply(exchange, status, "Location", "http://127.0.0.1:99999/");
        assertThatThrownBy(read("a.csv")::count)
                .isInstanceOf(StorageException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void aStalledServerTimesOutAndIsAskedAgain() {
        AtomicBoolean hasStalled = new AtomicBoolean();
        server.fault = exchange -> {
            if (exchange.getRequestMethod().equals("GET") && !hasStalled.getAndSet(true)) {
                try {
                    Thread.sleep(Long.MAX_VALUE);
                } catch (InterruptedException closing) {
                    return true;
                }
            }
            return false;
        };
        assertThat(read("a.parquet").materialize()).isEqualTo(rows);
    }

    @Test
    void aServerWithoutRangesOrHeadIsReadWhole() {
        server.hasRanges = false;
        server.fault = exchange -> exchange.getRequestMethod().equals("HEAD") && WebServer.reply(exchange, 405);
        assertThat(read("a.parquet").materialize()).isEqualTo(rows);
    }

    @Test
    void aFileThatChangesMidRunIsAnError() {
        AtomicInteger reads = new AtomicInteger();
        server.fault = exchange -> {
            if (exchange.getRequestMethod().equals("GET") && reads.incrementAndGet() == 2) {
                Files.setLastModifiedTime(dir.resolve("a.parquet"), FileTime.fromMillis(0));
            }
            return false;
        };
        assertThatThrownBy(read("a.parquet")::materialize)
                .hasMessageContainingAll("a.parquet", "changed while it was being read");
    }

    @Test
    void refusalsAreToldApartAndShowNoSignature() {
        assertThat(Throwables.getStackTraceAsString(catchThrowable(read("b.parquet?sign=s3cret")::count)))
                .contains("b.parquet", "no such file")
                .doesNotContain("s3cret");
        server.fault = exchange -> WebServer.reply(exchange, 403);
        assertThat(Throwables.getStackTraceAsString(catchThrowable(read("a.parquet?sign=s3cret")::count)))
                .contains("access is denied (403)")
                .doesNotContain("s3cret");
    }

    @Test
    void aSignatureReachesNoShardAndNoRow() {
        Pipeline signed = Sluice.read(server.url() + "/a.parquet?sign=s3cret", ReadOptions.filePathColumn("file"));
        assertThat(signed.listShards() + " " + signed.listShards().get(0).parts()
                        + signed.select("file").take(1))
                .contains("a.parquet")
                .doesNotContain("s3cret");
    }

    @Test
    void writingIsRefused() {
        assertThatThrownBy(() -> read("a.parquet").writeParquet(server.url() + "/b.parquet"))
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining("b.parquet");
        assertThat(server.requests).extracting(WebServer.Request::method).doesNotContain("PUT", "POST");
    }
}
