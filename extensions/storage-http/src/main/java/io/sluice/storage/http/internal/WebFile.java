package io.sluice.storage.http.internal;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.spi.RemoteFile;
import io.sluice.support.http.Reply;
import io.sluice.support.http.Web;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One version of a file on a web server. If the server has no ranges, the file is downloaded once. */
final class WebFile implements RemoteFile {
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(?:(\\d{1,18})|\\*)");

    private final Web web;
    private final URI address;
    /** If the listing told none, the first answer's. */
    private volatile String version;

    private volatile long size;

    /** Where the address last led. A signed one is used until it expires. */
    private volatile URI resolved;

    private volatile @Nullable Download download;

    WebFile(Web web, URI address, long size, String version) {
        this.web = web;
        this.address = address;
        this.size = size;
        this.version = version;
        resolved = address;
    }

    static String versionIn(Reply reply) {
        return reply.header("ETag")
                .or(() -> reply.header("Last-Modified"))
                .orElse("")
                .replaceFirst("^W/", "");
    }

    /** The size of the whole file. */
    static Optional<Long> sizeIn(Reply reply) {
        if (reply.status() != 206) {
            return reply.number("Content-Length");
        }
        Matcher range = CONTENT_RANGE.matcher(reply.header("Content-Range").orElse(""));
        return range.matches() ? Optional.ofNullable(range.group(2)).map(Long::valueOf) : Optional.empty();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public InputStream open(long from, long to) throws IOException {
        if (download == null) {
            Reply reply = request("bytes=" + from + "-" + (to - 1));
            if (startOf(reply) == from && (reply.status() == 206 || to == size)) {
                return reply.body();
            }
            reply.close();
            if (reply.status() == 206) {
                throw new IOException("the server sent another range than was asked for");
            }
            download();
        }
        return requireNonNull(download).from(from);
    }

    private static long startOf(Reply reply) {
        Matcher range = CONTENT_RANGE.matcher(reply.header("Content-Range").orElse(""));
        return reply.status() != 206 ? 0 : range.matches() ? Long.parseLong(range.group(1)) : -1;
    }

    private Reply request(@Nullable String range) throws IOException {
        URI target = resolved;
        Reply reply = web.send("GET", target, range);
        if (!reply.isSuccess() && !target.equals(address)) {
            reply.close();
            reply = web.send("GET", address, range);
        }
        if (!reply.isSuccess() && reply.status() != 416) {
            throw reply.refusal();
        }
        resolved = reply.uri();
        version = version.isEmpty() ? versionIn(reply) : version;
        boolean isOtherVersion = !version.isEmpty()
                && !versionIn(reply).isEmpty()
                && !versionIn(reply).equals(version);
        if (reply.status() == 416
                || isOtherVersion
                || (size >= 0 && sizeIn(reply).orElse(size) != size)) {
            reply.close();
            throw new IOException("the file changed while it was being read; run again");
        }
        return reply;
    }

    /** Fetches the whole file unless that has been done, and returns its size. */
    @CanIgnoreReturnValue
    synchronized long download() throws IOException {
        if (download == null) {
            Download whole = web.retries().run(() -> {
                Reply reply = request(null);
                if (size < 0) {
                    web.checkEndIsMarked(reply);
                }
                return Download.of(reply.body(), size);
            });
            size = whole.size();
            download = whole;
        }
        return size;
    }
}
