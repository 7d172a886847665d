package io.sluice.storage.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.spi.Messages;
import io.sluice.spi.Storage;
import io.sluice.support.http.Web;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Everything below one folder, from one recursive listing. The Hub allows few calls of its API. */
final class HubTree {
    private final Map<String, Map<String, Storage.Entry>> childrenByFolder = new HashMap<>();

    HubTree(HubPath top, Web web) throws IOException {
        String prefix = top.path().isEmpty() ? "" : top.path() + "/";
        for (JsonNode page : web.jsonPages(top.tree(web.hub()))) {
            if (!page.isArray()) {
                throw new IOException("the server's answer is not a list of files; check the Hub's address");
            }
            for (JsonNode item : page) {
                String path = item.path("path").asText();
                // A bucket lists by prefix, and lists no folders.
                if (path.startsWith(prefix) && path.length() > prefix.length()) {
                    add(top.withPath(path), item);
                }
            }
        }
    }

    private void add(HubPath path, JsonNode item) throws IOException {
        boolean isFolder = item.path("type").asText().equals("directory");
        if (!isFolder && !item.path("size").canConvertToLong()) {
            throw new IOException("the Hub's listing gives no size for " + Messages.quote(path.path()));
        }
        Storage.Entry entry =
                isFolder ? path.folder() : path.file(item.path("size").asLong());
        for (HubPath at = path; !at.path().isEmpty(); at = at.parent(), entry = at.folder()) {
            Map<String, Storage.Entry> siblings =
                    childrenByFolder.computeIfAbsent(at.parent().path(), unused -> new LinkedHashMap<>());
            if (siblings.putIfAbsent(at.path(), entry) != null) {
                return;
            }
        }
    }

    Optional<Storage.Entry> find(HubPath path) {
        return path.path().isEmpty()
                ? Optional.of(path.folder())
                : Optional.ofNullable(childrenOf(path.parent()).get(path.path()));
    }

    List<Storage.Entry> list(HubPath folder) {
        return List.copyOf(childrenOf(folder).values());
    }

    private Map<String, Storage.Entry> childrenOf(HubPath folder) {
        return childrenByFolder.getOrDefault(folder.path(), Map.of());
    }
}
