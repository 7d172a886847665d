package io.sluice.storage.http.servers;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves a folder on loopback as RFC 9110 says, and notes the traffic. */
public class WebServer implements AutoCloseable {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d+)-(\\d+)");

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** Answers a request in the server's place, or returns false. */
    public interface Fault {
        boolean answers(HttpExchange exchange) throws IOException;
    }

    public record Request(String method, String path, String authorization) {}

    public final Path folder;
    public final List<Request> requests = new CopyOnWriteArrayList<>();
    public final AtomicLong bytesSent = new AtomicLong();
    public volatile Fault fault = exchange -> false;
    public volatile boolean hasRanges = true;

    /** Each connection is dropped after this much of a body. */
    public volatile int mostBodyBytes = Integer.MAX_VALUE;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    public WebServer(Path folder) throws IOException {
        this.folder = folder;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("Authorization")));
            if (!fault.answers(exchange)) {
                answer(exchange);
            }
            exchange.close();
        });
        server.start();
    }

    public final String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void answer(HttpExchange exchange) throws IOException {
        sendFile(exchange, folder.resolve(exchange.getRequestURI().getPath().substring(1)));
    }

    @CanIgnoreReturnValue
    public static boolean reply(HttpExchange exchange, int status, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().set(headers[i], headers[i + 1]);
        }
        exchange.sendResponseHeaders(status, -1);
        return true;
    }

    public final void sendFile(HttpExchange exchange, Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            reply(exchange, 404);
            return;
        }
        long size = Files.size(file);
        exchange.getResponseHeaders().set("ETag", "\"" + Files.getLastModifiedTime(file) + "\"");
        Matcher range =
                RANGE.matcher(String.valueOf(exchange.getRequestHeaders().getFirst("Range")));
        if (exchange.getRequestMethod().equals("HEAD")) {
            reply(exchange, 200, "Content-Length", Long.toString(size));
        } else if (!hasRanges || !range.matches()) {
            sendBytes(exchange, 200, file, 0, size);
        } else if (Long.parseLong(range.group(1)) >= size) {
            reply(exchange, 416, "Content-Range", "bytes */" + size);
        } else {
            long end = Math.min(size, Long.parseLong(range.group(2)) + 1);
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes " + range.group(1) + "-" + (end - 1) + "/" + size);
            sendBytes(exchange, 206, file, Long.parseLong(range.group(1)), end);
        }
    }

    private void sendBytes(HttpExchange exchange, int status, Path file, long from, long to) throws IOException {
        exchange.sendResponseHeaders(status, to == from ? -1 : to - from);
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(from);
            byte[] body = in.readNBytes((int) Math.min(mostBodyBytes, to - from));
            bytesSent.addAndGet(body.length);
            exchange.getResponseBody().write(body);
            if (body.length < to - from) {
                exchange.getResponseBody().flush();
                throw new IOException("the connection is dropped");
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
