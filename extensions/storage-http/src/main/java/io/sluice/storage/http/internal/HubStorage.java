package io.sluice.storage.http.internal;

import io.sluice.Settings;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.Wildcards;
import io.sluice.support.http.Reply;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Dataset repositories and buckets on the Hugging Face Hub. Every entry names the commit that the run first saw. */
public final class HubStorage extends WebStorage {
    /** Asking for any file tells the commit, even if there is no such file. */
    private static final String ANY_FILE = "README.md";

    private final Map<HubPath, String> commitByRoot = new ConcurrentHashMap<>();
    private final Map<HubPath, HubTree> treeByTop = new ConcurrentHashMap<>();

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
            commitByRoot.putIfAbsent(root, commitOf(root));
        }
        return path.at(commitByRoot.getOrDefault(root, path.revision()));
    }

    private String commitOf(HubPath root) throws IOException {
        Optional<String> commit = head(root.withPath(ANY_FILE)).header("X-Repo-Commit");
        if (commit.isEmpty()) {
            // A mirror may drop the header.
            commit = web().jsonPages(root.description(web().hub())).stream()
                    .map(description -> description.path("sha").asText())
                    .findFirst();
        }
        return commit.filter(found -> !found.isEmpty() && root.at(found).isPinned())
                .orElseThrow(() -> new IOException("the server does not tell which commit the revision is;"
                        + " check the Hub's address, or name a commit, as in hf://datasets/ORG/NAME@COMMIT"));
    }

    /** The Hub's own answer for a file, which tells more than the place that it redirects to. */
    private Reply head(HubPath path) throws IOException {
        return web().retries().run(() -> {
            Reply reply = web().send("HEAD", path.content(web().hub()), null, HubStorage::isForwarding);
            if (!reply.isSuccess() && !reply.isRedirect() && !reply.isMissing()) {
                throw reply.refusal();
            }
            return reply;
        });
    }

    /** A mirror, and the old name of a repository, redirect every path, whether or not a file is there. */
    private static boolean isForwarding(Reply redirect) {
        return redirect.header("X-Repo-Commit").isEmpty()
                && redirect.header("X-Linked-Size").isEmpty();
    }

    @Override
    public Optional<Entry> stat(String location) throws IOException {
        HubPath path = pinned(location);
        boolean mayBeFile = !path.path().isEmpty() && !location.endsWith("/");
        // One file is found without a listing, which may be long.
        if (mayBeFile && listed(path.parent()).isEmpty()) {
            Reply reply = head(path);
            if (!reply.isMissing()) {
                return Optional.of(path.file(sizeOf(path, reply)));
            }
        }
        // A glob is first tried as a name, and its base is listed next.
        int wildcard = Wildcards.first(path.path());
        HubPath top = wildcard < 0
                ? path
                : path.withPath(path.path().substring(0, wildcard + 1)).parent();
        return treeOf(top).find(path).filter(entry -> mayBeFile || entry.isFolder());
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
        HubPath path = pinned(folder);
        return treeOf(path).list(path);
    }

    /** The listing that already covers a folder, if there is one. */
    private Optional<HubTree> listed(HubPath folder) {
        Optional<HubTree> above = folder.path().isEmpty() ? Optional.empty() : listed(folder.parent());
        return above.or(() -> Optional.ofNullable(treeByTop.get(folder)));
    }

    private synchronized HubTree treeOf(HubPath folder) throws IOException {
        Optional<HubTree> known = listed(folder);
        if (known.isPresent()) {
            return known.get();
        }
        HubTree tree = new HubTree(folder, web());
        treeByTop.put(folder, tree);
        return tree;
    }
}
