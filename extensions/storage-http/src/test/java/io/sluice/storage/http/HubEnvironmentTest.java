package io.sluice.storage.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import io.sluice.storage.http.servers.WebServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The variables of {@code huggingface_hub}, each in a JVM of its own. */
class HubEnvironmentTest {
    private HubServer hub;

    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            System.out.println("rows: "
                    + Sluice.read("hf://datasets/org/name/a.csv", ReadOptions.storageOptions(Map.of("retries", "0")))
                            .count());
        }
    }

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        hub = new HubServer(dir);
        Samples.write(hub.commit("org/name", "main").resolve("a.csv"), "id\n1\n".getBytes(UTF_8));
    }

    @AfterEach
    void stop() {
        hub.close();
    }

    private String run(Map<String, String> variables) throws IOException {
        ProcessBuilder program = Samples.java(Program.class.getName());
        program.environment().clear();
        program.environment().putAll(Map.of("HF_ENDPOINT", hub.url(), "HF_TOKEN", "hf_t0ken"));
        program.environment().putAll(variables);
        return new String(program.start().getInputStream().readAllBytes(), UTF_8);
    }

    @Test
    void theImplicitTokenCanBeTurnedOff() throws IOException {
        assertThat(run(Map.of("HF_HUB_DISABLE_IMPLICIT_TOKEN", "True"))).contains("rows: 1");
        assertThat(hub.requests).allMatch(request -> request.authorization() == null);
    }

    @Test
    void offlineNothingIsSent() throws IOException {
        assertThat(run(Map.of("HF_HUB_OFFLINE", "1"))).contains("HF_HUB_OFFLINE is set");
        assertThat(hub.requests).isEmpty();
    }

    @Test
    void httpsGoesThroughTheProxy() throws Exception {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            FutureTask<String> firstLine = new FutureTask<>(() -> {
                try (Socket client = proxy.accept()) {
                    BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                    String first = lines.lines()
                            .takeWhile(line -> !line.isEmpty())
                            .toList()
                            .get(0);
                    client.getOutputStream()
                            .write("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
                    return first;
                }
            });
            new Thread(firstLine).start();
            String output = run(Map.of(
                    "HF_ENDPOINT",
                    hub.url().replace("http:", "https:"),
                    "HTTPS_PROXY",
                    "http://me:s3cret@127.0.0.1:" + proxy.getLocalPort()));
            assertThat(output).contains("the proxy refuses").doesNotContain("s3cret");
            assertThat(firstLine.get()).startsWith("CONNECT " + hub.url().replace("http://", ""));
        }
    }

    @Test
    void aProxyServesAllButTheHostsOfNoProxy() throws IOException {
        try (WebServer proxy = new WebServer(hub.folder)) {
            proxy.fault = exchange -> {
                hub.answer(exchange);
                return true;
            };
            assertThat(run(Map.of("http_proxy", proxy.url()))).contains("rows: 1");
            assertThat(hub.requests).isEmpty();
            assertThat(run(Map.of("http_proxy", proxy.url(), "NO_PROXY", "localhost, 127.0.0.1")))
                    .contains("rows: 1");
            assertThat(hub.requests).isNotEmpty();
        }
    }
}
