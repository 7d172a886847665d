package io.sluice.reader.zarr.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.reader.zarr.internal.array.ArrayNode;
import io.sluice.reader.zarr.internal.array.Json;
import io.sluice.reader.zarr.internal.store.Store;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.JsonNodes;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The arrays and root attributes of a store.
 *
 * <p>See <a href="https://zarr-specs.readthedocs.io/en/latest/v2/v2.0.html#hierarchies">Zarr v2, Hierarchies</a> and <a href="https://zarr-specs.readthedocs.io/en/latest/v3/core/index.html#metadata">Zarr v3, Metadata</a>.
 */
final class Hierarchy {
    /** The name of an array that is the root of its store. */
    private static final String ROOT_ARRAY = "values";

    private static final String NODE = "zarr.json";
    private static final String OLD_ARRAY = ".zarray";

    private final Store store;
    private final Limits limits;
    private final JsonNode root;
    private final boolean isVersion3;
    private final boolean isRootAnArray;

    /** Consolidated metadata can be stale, so it serves only where there is no listing. */
    private final JsonNode consolidated;

    Hierarchy(Store store, Limits limits) {
        this.store = store;
        this.limits = limits;
        Optional<JsonNode> node = document(NODE);
        isVersion3 = node.isPresent();
        root = node.or(() -> document(".zgroup"))
                .or(() -> document(OLD_ARRAY))
                .orElseThrow(() -> new StorageException(store.describe("")
                        + ": there is no zarr.json, .zgroup or .zarray; name the root of a Zarr store"));
        isRootAnArray = isVersion3 ? isArray(root) : root.has("shape");
        if (store.canList() || isRootAnArray) {
            consolidated = MissingNode.getInstance();
        } else {
            consolidated = (isVersion3 ? root.path("consolidated_metadata") : documentOrMissing(".zmetadata"))
                    .path("metadata");
        }
    }

    /** A path from a user or from consolidated metadata, without stray slashes. */
    static String normal(String path) {
        return String.join("/", Splitter.on('/').omitEmptyStrings().split(path));
    }

    static boolean leavesStore(String path) {
        return Splitter.on(CharMatcher.anyOf("/\\")).splitToList(path).stream().anyMatch(name -> name.equals(".."));
    }

    JsonNode attributes() {
        return isVersion3 ? root.path("attributes") : documentOrMissing(".zattrs");
    }

    /** Those of a group or array below the root. */
    JsonNode attributes(String path) {
        String key = path + "/" + (isVersion3 ? NODE : ".zattrs");
        JsonNode found = consolidated.isObject() ? consolidated.path(isVersion3 ? path : key) : documentOrMissing(key);
        return isVersion3 ? found.path("attributes") : found;
    }

    /** The names of the folders below a prefix, where those can be listed. */
    Collection<String> folders(String prefix) {
        return store.canList() && !isRootAnArray ? store.folders(prefix) : List.of();
    }

    int version() {
        return isVersion3 ? 3 : 2;
    }

    boolean hasArray(String path) {
        return !isRootAnArray && find(path).isPresent();
    }

    ArrayNode array(String path) {
        Optional<ArrayNode> found = isRootAnArray ? Optional.ofNullable(arrays().get(path)) : find(path);
        return found.orElseThrow(() -> canEnumerate()
                ? OptionException.unknown("array of " + store.describe(""), path, arrays().keySet())
                : new OptionException(store.describe("") + ": there is no array " + Messages.quote(path)));
    }

    /** Every array, sorted by path. */
    Map<String, ArrayNode> arrays() {
        if (!canEnumerate()) {
            throw new OptionException(
                    store.describe("") + ": the storage cannot list, and the store has no consolidated"
                            + " metadata; name what to read with -r arrays=A,B");
        }
        Map<String, ArrayNode> arrays = new TreeMap<>();
        if (isRootAnArray) {
            arrays.put(ROOT_ARRAY, new ArrayNode(store, "", root, limits));
        } else if (store.canList()) {
            walk("", 0, arrays);
        } else {
            JsonNodes.properties(consolidated)
                    .forEach(entry -> addConsolidated(entry.getKey(), entry.getValue(), arrays));
        }
        return arrays;
    }

    private boolean canEnumerate() {
        return isRootAnArray || store.canList() || consolidated.isObject();
    }

    private void walk(String prefix, int depth, Map<String, ArrayNode> arrays) {
        checkSize(depth, arrays.size());
        for (String name : store.folders(prefix)) {
            String path = prefix + name;
            find(path).ifPresentOrElse(array -> arrays.put(path, array), () -> walk(path + "/", depth + 1, arrays));
            checkSize(depth, arrays.size());
        }
    }

    private void checkSize(int depth, int arrays) {
        try {
            limits.checkDepth(depth);
            limits.checkColumns(arrays);
        } catch (DataException e) {
            throw e.at(store.describe(""));
        }
    }

    private void addConsolidated(String key, JsonNode metadata, Map<String, ArrayNode> arrays) {
        if (isVersion3 ? !isArray(metadata) : !key.endsWith("/" + OLD_ARRAY)) {
            return;
        }
        String path = normal(isVersion3 ? key : key.substring(0, key.length() - OLD_ARRAY.length()));
        if (leavesStore(path)) {
            throw new DataException("its consolidated metadata names " + Messages.quote(key)
                            + ", which is outside it; consolidate it again")
                    .at(store.describe(""));
        }
        arrays.put(path, new ArrayNode(store, path, metadata, limits));
    }

    private Optional<ArrayNode> find(String path) {
        String key = path + "/" + (isVersion3 ? NODE : OLD_ARRAY);
        return Optional.ofNullable(consolidated.get(isVersion3 ? path : key))
                .or(() -> document(key))
                .filter(metadata -> !isVersion3 || isArray(metadata))
                .map(metadata -> new ArrayNode(store, path, metadata, limits));
    }

    private static boolean isArray(JsonNode node) {
        return node.path("node_type").asText().equals("array");
    }

    private Optional<JsonNode> document(String key) {
        return Json.find(store, key, limits);
    }

    private JsonNode documentOrMissing(String key) {
        return document(key).orElse(MissingNode.getInstance());
    }
}
