package io.sluice.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebTest {
    /** A loopback server that notes the credentials of each request. */
    private static final class Server {
        final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        final List<String> authorizations = new CopyOnWriteArrayList<>();

        Server() throws IOException {
            http.start();
        }

        URI uri(String path) {
            return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + path);
        }

        URI answer(String path, int status, Map<String, String> headers, String body) {
            http.createContext(path, exchange -> {
                authorizations.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of("none")));
                headers.forEach(exchange.getResponseHeaders()::add);
                byte[] bytes = body.getBytes(UTF_8);
                exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
                exchange.getResponseBody().write(bytes);
                exchange.close();
            });
            return uri(path);
        }
    }

    private final Server hub;
    private final Server other;
    private final Web web;

    WebTest() throws IOException {
        hub = new Server();
        other = new Server();
        web = Web.of(Map.of("hfEndpoint", hub.uri("").toString(), "hfToken", "secret"));
    }

    @AfterEach
    void stop() {
        hub.http.stop(0);
        other.http.stop(0);
    }

    @Test
    void followsARedirectAndLeavesTheTokenBehind() throws IOException {
        URI file = other.answer("/file", 200, Map.of(), "7");

        try (Reply reply = web.send("GET", hub.answer("/a", 302, Map.of("Location", file.toString()), ""), null)) {
            assertThat(reply.json().asInt()).isEqualTo(7);
        }
        assertThat(hub.authorizations).containsExactly("Bearer secret");
        assertThat(other.authorizations).containsExactly("none");
    }

    @Test
    void stopsAtRedirectsOrPagesInACircle() {
        URI redirect = hub.answer("/a", 302, Map.of("Location", "/a"), "");
        URI page = hub.answer("/b", 200, Map.of("Link", "</b>; rel=next"), "1");

        assertThatThrownBy(() -> web.send("GET", redirect, null)).hasMessageContaining("redirects in a circle");
        assertThatThrownBy(() -> web.jsonPages(page)).hasMessageContaining("pages run in a circle");
    }

    @Test
    void readsEveryPageAndNoneOfWhatIsMissing() throws IOException {
        hub.answer("/second", 200, Map.of(), "2");

        assertThat(web.jsonPages(hub.answer("/first", 200, Map.of("Link", "</second>; rel=\"next\""), "1")))
                .map(Object::toString)
                .containsExactly("1", "2");
        assertThat(web.jsonPages(hub.answer("/absent", 404, Map.of(), ""))).isEmpty();
    }

    @Test
    void aMissingLaterPageIsAnError() {
        URI absent = hub.answer("/absent", 404, Map.of(), "");
        URI first = hub.answer("/first", 200, Map.of("Link", "<" + absent + ">; rel=next"), "1");

        assertThatThrownBy(() -> web.jsonPages(first)).hasMessageContaining("no such file");
    }

    @ParameterizedTest
    @CsvSource({
        "403,GatedRepo,accept its terms",
        "404,RepoNotFound,no such repository",
        "404,RevisionNotFound,no such revision",
        "401,Other,set HF_TOKEN",
        "204,Other,answered 204"
    })
    void explainsARefusal(int status, String code, String message) {
        URI refused = hub.answer("/a", status, Map.of("X-Error-Code", code), "");

        assertThatThrownBy(() -> web.jsonPages(refused)).hasMessageContaining(message);
    }

    @Test
    void refusesAnAnswerThatIsCompressedOrNotJson() {
        URI packed = hub.answer("/a", 200, Map.of("Content-Encoding", "gzip"), "1");
        URI page = hub.answer("/b", 200, Map.of(), "<html>");

        assertThatThrownBy(() -> web.jsonPages(packed)).hasMessageContaining("compresses its answer");
        assertThatThrownBy(() -> web.jsonPages(page)).hasMessageContaining("not JSON");
    }

    @Test
    void sendsNoPasswordFromAnAddress() {
        String address = other.answer("/a", 200, Map.of(), "1").toString().replace("//", "//me:word@");

        assertThatThrownBy(() -> web.send("GET", URI.create(address), null)).hasMessageContaining("use a signed link");
        assertThat(other.authorizations).isEmpty();
    }

    @Test
    void escapesWhatWasTypedAndKeepsWhatWasEscaped() throws IOException {
        assertThat(Web.parse("/a b/é%20?x=1&y=+")).hasToString("/a%20b/%C3%A9%20?x=1&y=+");
    }
}
