package io.sluice.spark;

import static io.sluice.spark.LocalSpark.sluice;
import static io.sluice.spark.LocalSpark.spark;
import static io.sluice.spark.LocalSpark.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.DataFrameReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopPathsTest {
    private static final byte[] OBJECT = "id\n7\n".getBytes(UTF_8);

    private final Set<String> signers = ConcurrentHashMap.newKeySet();

    @TempDir
    Path dir;

    @Test
    void filePathsAndInputFileNamesAreThoseOfSparksOwnReader() throws IOException {
        Path folder = Files.createDirectory(dir.resolve("a b%20c"));
        Files.writeString(folder.resolve("1.csv"), "id\n1\n2\n");
        Files.writeString(folder.resolve("2 x.csv"), "id\n3\n");

        for (String path : List.of("file:" + folder, "file://" + folder + "/*.csv")) {
            assertThat(texts(sluice().option("numShards", 1).load(path).selectExpr("id", "input_file_name()")))
                    .hasSize(3)
                    .containsExactlyInAnyOrderElementsOf(
                            texts(spark.read().option("header", true).csv(path).selectExpr("id", "input_file_name()")));
        }
    }

    @Test
    void s3aPathsTakeHadoopsEndpointAndKeys() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/logs", this::serve);
        server.start();
        try {
            String endpoint = "127.0.0.1:" + server.getAddress().getPort();
            LocalSpark.with("fs.s3a.endpoint", endpoint, () -> {
                assertThat(texts(withKeys().load("s3a://logs/a.csv").selectExpr("id", "input_file_name()")))
                        .containsExactly("[7,s3a://logs/a.csv]");
                assertThat(signers).containsExactly("OF-BUCKET");

                signers.clear();
                withKeys()
                        .option("storageOptions", "access_key_id=OWN,secretAccessKey=s")
                        .load("s3a://logs/a.csv");
                assertThat(signers).containsExactly("OWN");
                assertThatThrownBy(() -> withKeys().load("s3a://logs/a.csv", "s3a://other/a.csv"))
                        .hasMessageContaining("different fs.s3a settings");
            });
        } finally {
            server.stop(0);
        }
    }

    private static DataFrameReader withKeys() {
        return sluice().option("fs.s3a.connection.ssl.enabled", false)
                .option("fs.s3a.endpoint.region", "eu-west-1")
                .option("fs.s3a.access.key", "OF-ALL")
                .option("fs.s3a.bucket.logs.access.key", "OF-BUCKET")
                .option("fs.s3a.secret.key", "s");
    }

    /** A bucket with the one object {@code a.csv}, which is read whole. */
    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            signers.add(exchange.getRequestHeaders().getFirst("Authorization").replaceAll(".*Credential=|/.*", ""));
            if (!exchange.getRequestURI().getPath().equals("/logs/a.csv")) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.getResponseHeaders().add("ETag", "\"1\"");
            exchange.getResponseHeaders().add("Last-Modified", "Thu, 01 Jan 2026 00:00:00 GMT");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.getResponseHeaders().add("Content-Length", Integer.toString(OBJECT.length));
                exchange.sendResponseHeaders(200, -1);
                return;
            }
            exchange.getResponseHeaders().add("Content-Range", "bytes 0-" + (OBJECT.length - 1) + "/" + OBJECT.length);
            exchange.sendResponseHeaders(206, OBJECT.length);
            exchange.getResponseBody().write(OBJECT);
        }
    }
}
