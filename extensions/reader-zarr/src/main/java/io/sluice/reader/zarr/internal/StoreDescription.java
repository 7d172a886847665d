package io.sluice.reader.zarr.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.reader.zarr.internal.array.ArrayNode;
import io.sluice.reader.zarr.internal.array.ZarrArray;
import io.sluice.reader.zarr.internal.store.Store;
import io.sluice.spi.Description;
import io.sluice.spi.Limits;
import io.sluice.support.array.ArrayTree;
import io.sluice.support.bytes.JsonNodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A store's tree, from its metadata alone. */
final class StoreDescription {
    private final Hierarchy hierarchy;

    /** Those that can be read, by path. */
    private final Map<String, ZarrArray> readable = new TreeMap<>();

    private StoreDescription(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    static Description of(String input, Store store, Limits limits) {
        Hierarchy hierarchy = new Hierarchy(store, limits);
        StoreDescription description = new StoreDescription(hierarchy);
        Map<String, ArrayNode> arrays = hierarchy.arrays();
        ArrayTree root = description.group("", "", arrays);
        return root.describe(
                input, "Zarr v" + hierarchy.version(), SuggestedOptions.of(description.readable, arrays.size()));
    }

    /** The arrays are those below the group, by their paths from it. */
    private ArrayTree group(String name, String path, Map<String, ArrayNode> arrays) {
        List<ArrayTree> members = new ArrayList<>();
        Map<String, Map<String, ArrayNode>> groups = new TreeMap<>();
        String prefix = path.isEmpty() ? "" : path + "/";
        arrays.forEach((below, node) -> {
            int slash = below.indexOf('/');
            if (slash < 0) {
                members.add(array(below, prefix + below, node));
            } else {
                groups.computeIfAbsent(below.substring(0, slash), unused -> new TreeMap<>())
                        .put(below.substring(slash + 1), node);
            }
        });
        // A group may be there only for its attributes.
        hierarchy.folders(prefix).stream()
                .filter(member -> !arrays.containsKey(member) && !groups.containsKey(member))
                .filter(member -> !attributes(prefix + member).isEmpty())
                .forEach(member -> groups.put(member, Map.of()));
        groups.forEach((member, inside) -> members.add(group(member, prefix + member, inside)));
        return ArrayTree.group(name, attributes(path), members);
    }

    private ArrayTree array(String name, String path, ArrayNode node) {
        try {
            ZarrArray array = node.open();
            ArrayTree tree = ArrayTree.array(
                    name,
                    new ArrayTree.Array(array.storedType().toString(), Longs.asList(node.shape()), node.codecNames()),
                    node.path().isEmpty() ? Map.of() : attributes(path));
            if (!array.isReadable()) {
                return tree.withNote("its codecs are not supported");
            }
            readable.put(path, array);
            return array.holdsPictures() ? tree.withNote("read as encoded pictures") : tree;
        } catch (DataException e) {
            return ArrayTree.unreadable(
                    name,
                    String.valueOf(e.getMessage())
                            .replace(node.describe() + ": ", "")
                            .replaceFirst(";.*", ""));
        }
    }

    private Map<String, String> attributes(String path) {
        JsonNode stored = path.isEmpty() ? hierarchy.attributes() : hierarchy.attributes(path);
        Map<String, String> texts = new LinkedHashMap<>();
        JsonNodes.forEachEntry(
                stored, (key, value) -> texts.put(key, value.isTextual() ? value.asText() : value.toString()));
        return texts;
    }
}
