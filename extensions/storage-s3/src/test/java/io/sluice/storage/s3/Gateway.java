package io.sluice.storage.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.net.ssl.SSLContext;

/** Stands before S3Proxy on loopback, and answers some requests itself, as a policy or another service would. */
final class Gateway implements AutoCloseable {
    record Request(String method, String path, Map<String, String> query, Headers headers, String body) {
        boolean isListing() {
            return query.containsKey("list-type");
        }

        boolean isCompletion() {
            return method.equals("POST") && query.containsKey("uploadId");
        }

        /** The key that it touches, or the prefix that it lists. */
        String key() {
            return isListing() ? query.getOrDefault("prefix", "") : path.substring(path.indexOf('/', 1) + 1);
        }
    }

    record Answer(int status, String body) {
        static final Answer DENIED = error(403, "AccessDenied");

        static Answer error(int status, String code) {
            return new Answer(status, "<Error><Code>" + code + "</Code></Error>");
        }
    }

    final List<Request> requests = new CopyOnWriteArrayList<>();

    /** Gives null for a request that is to pass. */
    volatile Function<Request, Answer> rule = request -> null;

    private final HttpServer server;

    Gateway() throws IOException {
        this(HttpServer.create());
    }

    private Gateway(HttpServer server) throws IOException {
        this.server = server;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.start();
    }

    static Gateway secured(SSLContext context) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(context));
        return new Gateway(server);
    }

    String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    Map<String, String> options(String... more) {
        Map<String, String> options = new HashMap<>(S3Server.shared().options());
        options.put("endpoint", url());
        List.of(more).forEach(pair -> options.put(pair.split("=", 2)[0], pair.split("=", 2)[1]));
        return options;
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            URI uri = exchange.getRequestURI();
            Map<String, String> query = new HashMap<>();
            for (String pair : Splitter.on('&').split(Objects.toString(uri.getRawQuery(), ""))) {
                String[] parts = pair.split("=", 2);
                query.put(parts[0], parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
            }
            String body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
            Request request =
                    new Request(exchange.getRequestMethod(), uri.getPath(), query, exchange.getRequestHeaders(), body);
            requests.add(request);
            Answer answer = rule.apply(request);
            exchange.getResponseHeaders().set("Content-Length", "0");
            answer = answer == null ? forward(request, exchange) : answer;
            boolean isEmpty = answer.body().isEmpty() || request.method().equals("HEAD");
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(
                    answer.status(), isEmpty ? -1 : answer.body().length());
            if (!isEmpty) {
                exchange.getResponseBody().write(answer.body().getBytes(ISO_8859_1));
            }
        }
    }

    /** By hand, since the signature covers the Host header, which the JDK's clients replace. */
    private static Answer forward(Request request, HttpExchange exchange) throws IOException {
        StringBuilder head = new StringBuilder(request.method() + " " + exchange.getRequestURI() + " HTTP/1.0\r\n");
        request.headers().forEach((name, values) -> {
            if (!name.equals("Connection") && !name.equals("Expect")) {
                head.append(name).append(": ").append(values.get(0)).append("\r\n");
            }
        });
        int port = URI.create(S3Server.shared().endpoint).getPort();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write((head + "\r\n" + request.body()).getBytes(ISO_8859_1));
            String[] parts = new String(socket.getInputStream().readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
            parts[0].lines()
                    .skip(1)
                    .map(line -> line.split(": ", 2))
                    .forEach(header -> exchange.getResponseHeaders().set(header[0], header[1]));
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[1]);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
