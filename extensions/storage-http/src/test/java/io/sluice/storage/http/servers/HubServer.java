package io.sluice.storage.http.servers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows the Hub's documented routes. A commit's files are in {@code <folder>/<org>/<name>/<commit>}, and large ones come from a second origin. */
public final class HubServer extends WebServer {
    public static final String SIGNATURE = "s1gnature";
    private static final Pattern ROUTE = Pattern.compile(
            "/(?:api/)?(datasets|buckets)/([^/]+/[^/]+)/(tree|resolve|cached|parquet|revision)(?:/(.*))?");

    public final WebServer cdn;

    /** Links that were signed before this changed have expired. */
    public final AtomicInteger epoch = new AtomicInteger();

    /** If set, repositories are gated. */
    public volatile String token;

    public volatile int pageSize = 3;
    public volatile Map<String, Map<String, List<String>>> conversion;
    private final Map<String, String> commits = new ConcurrentHashMap<>();

    public HubServer(Path folder) throws IOException {
        super(folder);
        cdn = new WebServer(folder);
        cdn.fault = exchange ->
                !("sign=" + SIGNATURE + epoch).equals(exchange.getRequestURI().getQuery()) && reply(exchange, 403);
    }

    public Map<String, String> options() {
        return Map.of("hfEndpoint", url(), "hfToken", requireNonNullElse(token, "unused"), "retryMillis", "1");
    }

    public long apiCalls() {
        return requests.stream()
                .filter(request -> request.path().startsWith("/api/"))
                .count();
    }

    /** Moves a revision to a new commit, and returns the folder for its files. */
    public Path commit(String repository, String revision) throws IOException {
        String commit = "%040x".formatted(commits.size() + 1);
        commits.put(repository + "@" + revision, commit);
        commits.put(repository + "@" + commit, commit);
        return Files.createDirectories(folder.resolve(repository).resolve(commit));
    }

    @Override
    public void answer(HttpExchange exchange) throws IOException {
        Matcher route = ROUTE.matcher(exchange.getRequestURI().getRawPath());
        if (!route.matches() || !Files.isDirectory(folder.resolve(route.group(2)))) {
            reply(exchange, 401, "X-Error-Code", "RepoNotFound");
        } else if (token != null
                && !("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            reply(exchange, 403, "X-Error-Code", "GatedRepo");
        } else if (route.group(3).equals("parquet")) {
            sendJson(
                    exchange,
                    conversion == null ? 400 : 200,
                    conversion == null ? Map.of("error", "not converted") : conversion);
        } else if (route.group(1).equals("buckets")) {
            answerIn(exchange, route.group(3), folder.resolve(route.group(2)), requireNonNullElse(route.group(4), ""));
        } else {
            List<String> parts = Splitter.on('/').limit(2).splitToList(route.group(4));
            String commit = commits.get(route.group(2) + "@" + decoded(parts.get(0)));
            if (commit == null) {
                reply(exchange, 404, "X-Error-Code", "RevisionNotFound");
            } else if (route.group(3).equals("revision")) {
                Instant made = Instant.ofEpochSecond(Long.parseLong(commit, 16));
                sendJson(exchange, 200, Map.of("sha", commit, "lastModified", made.toString()));
            } else {
                exchange.getResponseHeaders().set("X-Repo-Commit", commit);
                answerIn(
                        exchange,
                        route.group(3),
                        folder.resolve(route.group(2)).resolve(commit),
                        parts.size() > 1 ? parts.get(1) : "");
            }
        }
    }

    private static String decoded(String path) {
        return URI.create("/" + path).getPath().substring(1);
    }

    private void answerIn(HttpExchange exchange, String verb, Path root, String rawPath) throws IOException {
        Path target = root.resolve(decoded(rawPath));
        if (verb.equals("tree") ? !Files.isDirectory(target) : !Files.isRegularFile(target)) {
            reply(exchange, 404, "X-Error-Code", "EntryNotFound");
        } else if (verb.equals("tree")) {
            sendPage(exchange, root, target);
        } else if (verb.equals("cached")) {
            sendFile(exchange, target);
        } else if (rawPath.matches(".*\\.(parquet|mp4|h5)")) {
            String signed = cdn.url() + "/" + folder.relativize(root) + "/" + rawPath + "?sign=" + SIGNATURE + epoch;
            reply(exchange, 302, "Location", signed, "X-Linked-Size", Long.toString(Files.size(target)));
        } else {
            reply(
                    exchange,
                    307,
                    "Location",
                    exchange.getRequestURI().getRawPath().replaceFirst("/resolve/", "/cached/"));
        }
    }

    private void sendPage(HttpExchange exchange, Path root, Path listed) throws IOException {
        List<Map<String, Object>> items;
        String query = exchange.getRequestURI().getQuery();
        try (Stream<Path> children =
                query.contains("recursive=true") ? Files.walk(listed).skip(1) : Files.list(listed)) {
            items = children.sorted()
                    .map(child -> Map.<String, Object>of(
                            "type",
                            Files.isDirectory(child) ? "directory" : "file",
                            "path",
                            root.relativize(child).toString(),
                            "size",
                            child.toFile().length()))
                    .toList();
        }
        List<String> parts = Splitter.on("&cursor=").splitToList(query);
        int from = parts.size() > 1 ? Integer.parseInt(parts.get(1)) : 0;
        int to = Math.min(items.size(), from + pageSize);
        if (to < items.size()) {
            exchange.getResponseHeaders()
                    .set(
                            "Link",
                            "<" + url() + exchange.getRequestURI().getRawPath() + "?" + parts.get(0) + "&cursor=" + to
                                    + ">; rel=\"next\"");
        }
        sendJson(exchange, 200, items.subList(from, to));
    }

    public static void sendJson(HttpExchange exchange, int status, Object value) throws IOException {
        byte[] body = new ObjectMapper().writeValueAsBytes(value);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        cdn.close();
        super.close();
    }
}
