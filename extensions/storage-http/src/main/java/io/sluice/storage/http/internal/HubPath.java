package io.sluice.storage.http.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import io.sluice.spi.Storage;
import io.sluice.support.http.Hub;
import io.sluice.support.http.Web;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A location such as {@code hf://datasets/org/name@main/data/a.parquet}.
 *
 * @param repository such as {@code datasets/org/name}
 * @param revision empty for a bucket, which has none
 * @param path empty for the root
 */
record HubPath(String repository, String revision, String path) {
    private static final Pattern LOCATION = Pattern.compile(
            "(?i:hf)://((datasets|buckets)/[\\w-][\\w.-]*/[\\w-][\\w.-]*)(?:@(refs/convert/[\\w-]+|refs/pr/\\d+|[^/]+))?(?:/(.*))?",
            Pattern.DOTALL);

    static HubPath parse(String location) {
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches() || (parts.group(2).equals("buckets") && parts.group(3) != null)) {
            throw new OptionException(
                    Messages.quote(location)
                            + " is not a place on the Hub; write hf://datasets/ORG/NAME[@REVISION]/PATH or hf://buckets/ORG/NAME/PATH");
        }
        List<String> names = Splitter.on('/').omitEmptyStrings().splitToList(requireNonNullElse(parts.group(4), ""));
        if (names.contains("..") || names.contains(".")) {
            throw new OptionException(Messages.quote(location) + " has a . or .. in its path; write the path out");
        }
        String revision = parts.group(2).equals("buckets")
                ? ""
                : requireNonNullElse(parts.group(3), "main").replaceAll("(?i)%2F", "/");
        return new HubPath(parts.group(1), revision, String.join("/", names));
    }

    boolean isPinned() {
        return revision.isEmpty() || revision.matches("[0-9a-f]{40}");
    }

    HubPath at(String commit) {
        return new HubPath(repository, commit, path);
    }

    HubPath withPath(String other) {
        return new HubPath(repository, revision, other);
    }

    /** The root is its own parent. */
    HubPath parent() {
        return withPath(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }

    private String route(String verb) {
        return "/" + repository + "/" + verb + (revision.isEmpty() ? "" : "/" + Hub.segment(revision))
                + (path.isEmpty() ? "" : "/" + Hub.segments(path));
    }

    URI content(Hub hub) throws IOException {
        return Web.parse(hub.endpoint() + route("resolve"));
    }

    URI tree(Hub hub) throws IOException {
        return Web.parse(hub.endpoint() + "/api" + route("tree") + "?recursive=true");
    }

    URI description(Hub hub) throws IOException {
        return Web.parse(hub.endpoint() + "/api" + withPath("").route("revision"));
    }

    Storage.Entry file(long size) {
        return new Storage.Entry(toString(), toString(), size, false, "");
    }

    Storage.Entry folder() {
        return new Storage.Entry(toString(), toString(), 0, true, "");
    }

    @Override
    public String toString() {
        return "hf://" + repository + (revision.isEmpty() ? "" : "@" + revision.replace("/", "%2F"))
                + (path.isEmpty() ? "" : "/" + path);
    }
}
