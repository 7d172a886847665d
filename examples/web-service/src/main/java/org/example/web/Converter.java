package org.example.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Try it with {@code curl --data-binary @trips.csv localhost:8080/parquet -o trips.parquet}, or {@code /csv}. */
public final class Converter {
    private static final int LARGEST_UPLOAD = 64 << 20;

    private Converter() {}

    public static void main(String[] args) throws IOException {
        System.out.println("listening on " + start(8080).getAddress());
    }

    static HttpServer start(int port) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/parquet", exchange -> convert(exchange, "parquet", "application/vnd.apache.parquet"));
        server.createContext("/csv", exchange -> convert(exchange, "csv", "text/csv; charset=utf-8"));
        server.start();
        return server;
    }

    private static void convert(HttpExchange exchange, String format, String mediaType) throws IOException {
        byte[] upload = exchange.getRequestBody().readNBytes(LARGEST_UPLOAD + 1);
        if (upload.length > LARGEST_UPLOAD) {
            refuse(exchange, 413, "the upload is over 64 MiB");
            return;
        }
        // Its format is told by its first bytes.
        Pipeline table = Sluice.read(upload);
        try {
            // A stream cannot be taken back, so a dry run finds any fault while the status can still say so.
            table.writeAs(format, OutputStream.nullOutputStream());
        } catch (SluiceException e) {
            refuse(exchange, 400, String.valueOf(e.getMessage()));
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", mediaType);
        exchange.sendResponseHeaders(200, 0);
        table.writeAs(format, exchange.getResponseBody());
        // Only a complete answer is closed. After a failure the server drops the connection, which the client notices.
        exchange.close();
    }

    private static void refuse(HttpExchange exchange, int status, String why) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(why.getBytes(UTF_8));
        }
    }
}
