package io.sluice.storage.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.Settings;
import io.sluice.spi.Storage;
import io.sluice.support.http.Reply;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Dataset repositories and buckets on the Hugging Face Hub. Every entry names the commit that the run first saw. */
public final class HubStorage extends WebStorage {
    /** Asking for any file tells the commit, even if there is no such file. */
    private static final String ANY_FILE = "README.md";

    private final Map<HubPath, String> commitByRoot = new ConcurrentHashMap<>();

    public HubStorage() {
        super(null);
    }

    private HubStorage(Settings settings) {
        super(settings);
    }

    @Override
    public String name() {
        return "hf";
    }

    @Override
    public String description() {
        return "Datasets and buckets on the Hugging Face Hub";
    }

    @Override
    public Storage configured(Settings settings) {
        return new HubStorage(settings);
    }

    @Override
    URI addressOf(Entry file) throws IOException {
        return HubPath.parse(file.location()).content(web().hub());
    }

    private HubPath pinned(String location) throws IOException {
        HubPath path = HubPath.parse(location);
        HubPath root = path.withPath("");
        if (!path.isPinned() && !commitByRoot.containsKey(root)) {
            commitByRoot.putIfAbsent(
                    root, head(root.withPath(ANY_FILE)).header("X-Repo-Commit").orElse(path.revision()));
        }
        return path.at(commitByRoot.getOrDefault(root, path.revision()));
    }

    /** The Hub's own answer for a file, which tells more than the place that it redirects to. */
    private Reply head(HubPath path) throws IOException {
        return web().retries().run(() -> {
            Reply reply = web().send("HEAD", path.content(web().hub()), null, HubStorage::isRenaming);
            if (!reply.isSuccess() && !reply.isRedirect() && !reply.isMissing()) {
                throw reply.refusal();
            }
            return reply;
        });
    }

    /** The old name of a repository redirects every path, whether or not a file is there. */
    private static boolean isRenaming(Reply redirect) {
        return redirect.header("X-Repo-Commit").isEmpty()
                && redirect.header("Location").orElseThrow().matches("/[^/].*");
    }

    @Override
    public Optional<Entry> stat(String location) throws IOException {
        HubPath path = pinned(location);
        if (!path.path().isEmpty() && !location.endsWith("/")) {
            Reply reply = head(path);
            if (!reply.isMissing()) {
                return Optional.of(entry(path, sizeOf(path, reply), false));
            }
        }
        return path.path().isEmpty() || !children(path).isEmpty()
                ? Optional.of(entry(path, 0, true))
                : Optional.empty();
    }

    private long sizeOf(HubPath path, Reply reply) throws IOException {
        Optional<Long> size = reply.number("X-Linked-Size")
                .or(() -> reply.isSuccess() ? reply.number("Content-Length") : Optional.empty());
        return size.isPresent()
                ? size.get()
                : web().retries().run(() -> {
                    Reply target = web().send("HEAD", path.content(web().hub()), null);
                    return target.number("Content-Length")
                            .filter(length -> target.isSuccess())
                            .orElseThrow(target::refusal);
                });
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        return children(pinned(folder));
    }

    private List<Entry> children(HubPath folder) throws IOException {
        String prefix = folder.path().isEmpty() ? "" : folder.path() + "/";
        Map<String, Entry> byName = new LinkedHashMap<>();
        for (JsonNode page : web().jsonPages(folder.tree(web().hub()))) {
            for (JsonNode item : page) {
                String path = item.path("path").asText();
                // A bucket lists by prefix, and at any depth.
                if (path.startsWith(prefix) && path.length() > prefix.length()) {
                    int slash = path.indexOf('/', prefix.length());
                    HubPath child = folder.withPath(slash < 0 ? path : path.substring(0, slash));
                    boolean isFolder = slash >= 0 || item.path("type").asText().equals("directory");
                    if (!isFolder && !item.path("size").canConvertToLong()) {
                        throw new IOException("the Hub's listing gives no size for " + path);
                    }
                    byName.putIfAbsent(
                            child.path(),
                            entry(child, isFolder ? 0 : item.path("size").asLong(), isFolder));
                }
            }
        }
        return List.copyOf(byName.values());
    }

    private static Entry entry(HubPath path, long size, boolean isFolder) {
        return new Entry(path.toString(), path.toString(), size, isFolder, "");
    }
}
