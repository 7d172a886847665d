package org.example.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConverterTest {
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        server = Converter.start(0);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private HttpResponse<byte[]> post(String path, byte[] body) throws IOException, InterruptedException {
        URI address = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path);
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(address)
                                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray());
    }

    @Test
    void jsonLinesBecomeParquetAndThatCsv() throws Exception {
        byte[] parquet = post("/parquet", "{\"id\":1,\"city\":\"Zürich\"}\n".getBytes(UTF_8))
                .body();

        assertEquals("PAR1", new String(parquet, 0, 4, UTF_8));
        assertEquals(
                List.of("id,city", "1,Zürich"),
                new String(post("/csv", parquet).body(), UTF_8).lines().toList());
    }

    @Test
    void aFaultIsTheClientsToHear() throws Exception {
        HttpResponse<byte[]> answer = post("/csv", "{\"s\":\"=SUM(A1)\"}\n".getBytes(UTF_8));

        assertEquals(400, answer.statusCode());
        assertTrue(new String(answer.body(), UTF_8).contains("formula"));
    }
}
