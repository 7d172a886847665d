package io.sluice.support.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Longs;
import io.sluice.spi.Retries;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** A server's answer. It must be closed, or its body read and closed. */
public final class Reply implements Closeable {
    private static final Pattern RATE_LIMIT_WAIT = Pattern.compile("\\bt=(\\d{1,9})");
    private static final int LARGEST_DOCUMENT = 256 << 20;

    private final HttpURLConnection connection;
    private final URI uri;
    private final int status;
    private final boolean isFromHub;

    Reply(HttpURLConnection connection, URI uri, int status, boolean isFromHub) {
        this.connection = connection;
        this.uri = uri;
        this.status = status;
        this.isFromHub = isFromHub;
    }

    /** Where it came from, after any redirect. It may be signed, so it is never shown. */
    public URI uri() {
        return uri;
    }

    public int status() {
        return status;
    }

    /** The other 2xx answers, such as 202 and 204, do not hold the file. */
    public boolean isSuccess() {
        return status == 200 || status == 203 || status == 206;
    }

    public boolean isRedirect() {
        return status / 100 == 3 && header("Location").isPresent();
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(connection.getHeaderField(name));
    }

    public Optional<Long> number(String header) {
        return header(header).map(value -> Longs.tryParse(value.strip())).filter(value -> value >= 0);
    }

    /** Whether nothing is at the path, in a repository that is there. */
    public boolean isMissing() {
        return (status == 404 || status == 410)
                && header("X-Error-Code").orElse("EntryNotFound").equals("EntryNotFound");
    }

    public InputStream body() throws IOException {
        if (!header("Content-Encoding").orElse("identity").equalsIgnoreCase("identity")) {
            close();
            throw new IOException(
                    "the server compresses its answer although it was asked not to; download the file first");
        }
        try {
            return connection.getInputStream();
        } catch (IOException e) {
            throw Retries.Transient.broken(e);
        }
    }

    /** The whole body, as JSON. */
    public JsonNode json() throws IOException {
        InputStream body = body();
        byte[] bytes;
        try (body) {
            bytes = body.readNBytes(LARGEST_DOCUMENT);
        } catch (IOException e) {
            throw Retries.Transient.broken(e);
        }
        if (bytes.length < number("Content-Length").orElse(0L)) {
            throw new Retries.Transient("the connection was dropped", null);
        }
        try {
            return new ObjectMapper().readTree(bytes);
        } catch (JsonProcessingException e) {
            throw new IOException("the server's answer is not JSON; check the Hub's address");
        }
    }

    /** The error for an answer that is no success, which closes it. An absent revision is a {@link FileNotFoundException}. */
    public IOException refusal() {
        close();
        String answered = "the server answered " + status;
        if (Retries.mayPass(status)) {
            Optional<Long> seconds = header("RateLimit")
                    .filter(limit -> status == 429)
                    .flatMap(limit -> RATE_LIMIT_WAIT.matcher(limit).results().findFirst())
                    .map(wait -> Long.valueOf(wait.group(1)))
                    .or(() -> number("Retry-After"));
            return new Retries.Transient(
                    answered, seconds.map(Duration::ofSeconds).orElse(null));
        }
        if (header("X-Error-Code").orElse("").equals("RevisionNotFound")) {
            return new FileNotFoundException("the repository has no such revision");
        }
        String token = "set HF_TOKEN to a token that has access";
        String problem = switch (header("X-Error-Code").orElse("")) {
            case "GatedRepo" -> "the repository is gated; accept its terms on the Hub, and " + token;
            case "RepoNotFound" -> "there is no such repository, or it is private; check its name, or " + token;
            default -> {
                if (status == 401 || status == 403) {
                    yield "access is denied (" + status + "); "
                            + (isFromHub
                                    ? "the repository may be private or absent, so check its name, or " + token
                                    : "check that the link has not expired");
                }
                yield isMissing() ? "no such file (" + status + ")" : answered;
            }
        };
        return status == 403 ? new AccessDeniedException(null, null, problem) : new IOException(problem);
    }

    /** Only a connection whose answer has no body left is worth keeping. */
    @Override
    public void close() {
        if (!connection.getRequestMethod().equals("HEAD")
                && number("Content-Length").orElse(1L) > 0) {
            connection.disconnect();
        }
    }
}
