package io.sluice.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.DataException;
import io.sluice.internal.spi.YamlTrees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a write put in its files. It is stored as YAML in the sidecar, and in the summary of a format that has one.
 *
 * @param droppedColumns for each unknown field, the number of records that had it
 */
public record Manifest(
        @Nullable String arrowSchemaVersion,
        String layout,
        String compression,
        @Nullable Long shardSize,
        long rows,
        long rejected,
        Map<String, Long> droppedColumns,
        List<Entry> shards) {
    /** What follows the output's name in the sidecar's. */
    public static final String SIDECAR = ".metadata.yaml";

    public static final String SUMMARY_FILE = "_metadata";
    public static final String FOOTER_KEY = "sluice.manifest";

    /** Enough of a file for {@link #isSidecar}. */
    public static final int TELLING_BYTES = 256;

    private static final Pattern START =
            Pattern.compile("arrow_schema_version: .*\\Rlayout: \"\\w+\"\\Rcompression: .*\\Rshard_size: ");

    /** Whether a file that starts so is a sidecar of Sluice's, and not another's file of that name. */
    public static boolean isSidecar(byte[] start) {
        return START.matcher(new String(start, UTF_8)).lookingAt();
    }

    /** One file. Its path is relative to the output folder, or is the name of a single file. */
    public record Entry(String path, long rows, long bytes, String sha256) {}

    public String toYaml() {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("arrow_schema_version", arrowSchemaVersion)
                .put("layout", layout)
                .put("compression", compression)
                .put("shard_size", shardSize)
                .put("rows", rows)
                .put("rejected", rejected);
        ArrayNode dropped = root.putArray("dropped_columns");
        droppedColumns.forEach(
                (path, records) -> dropped.addObject().put("path", path).put("records", records));
        ArrayNode files = root.putArray("shards");
        for (Entry shard : shards) {
            files.addObject()
                    .put("path", shard.path())
                    .put("rows", shard.rows())
                    .put("bytes", shard.bytes())
                    .put("sha256", shard.sha256());
        }
        return YamlTrees.write(root);
    }

    /**
     * The files that a manifest lists, or nothing if the text is some other tool's.
     *
     * @throws DataException if it is damaged
     */
    public static Optional<List<Entry>> entriesIn(String yaml) {
        return parse(yaml).map(Manifest::shards);
    }

    /**
     * A manifest, or nothing if the text is some other tool's.
     *
     * @throws DataException if it is damaged
     */
    public static Optional<Manifest> parse(String yaml) {
        JsonNode root = YamlTrees.read(yaml).orElseThrow(() -> damaged("it is not YAML"));
        if (root.isObject() && !root.has("layout")) {
            return Optional.empty();
        }
        List<Entry> entries = new ArrayList<>();
        for (JsonNode shard : root.path("shards")) {
            if (!shard.path("path").isTextual() || !shard.path("sha256").isTextual()) {
                throw damaged("a shard lacks its path or checksum");
            }
            entries.add(new Entry(
                    shard.path("path").asText(),
                    shard.path("rows").asLong(-1),
                    shard.path("bytes").asLong(-1),
                    shard.path("sha256").asText()));
        }
        if (entries.isEmpty()
                || entries.stream().mapToLong(Entry::rows).sum()
                        != root.path("rows").asLong(-1)) {
            throw damaged("its shards do not add up to its rows");
        }
        Map<String, Long> dropped = new LinkedHashMap<>();
        root.path("dropped_columns")
                .forEach(column -> dropped.put(
                        column.path("path").asText(), column.path("records").asLong()));
        return Optional.of(new Manifest(
                root.path("arrow_schema_version").textValue(),
                root.path("layout").asText(),
                root.path("compression").asText(),
                root.path("shard_size").isNumber() ? root.path("shard_size").asLong() : null,
                root.path("rows").asLong(),
                root.path("rejected").asLong(),
                dropped,
                entries));
    }

    private static DataException damaged(String finding) {
        return new DataException(finding + "; fetch it again, or remove it to read the files as they are");
    }

    /** The checksum of a whole file, as an entry spells it. */
    public static String sha256Of(RandomAccess file) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher();
        byte[] buffer = new byte[1 << 20];
        long size = file.size();
        for (long at = 0; at < size; at += buffer.length) {
            int length = (int) Math.min(buffer.length, size - at);
            file.read(at, buffer, 0, length);
            hasher.putBytes(buffer, 0, length);
        }
        return hasher.hash().toString();
    }
}
