package io.sluice.writer.parquet.internal.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import io.sluice.support.bytes.JsonNodes;
import java.util.List;
import java.util.Optional;

/** Mends the footer keys that describe each column, for other columns or rows. Each is empty if nothing true is left. */
public final class ColumnKeys {
    private ColumnKeys() {}

    /**
     * The features of Hugging Face's datasets. It takes those of other columns from their types.
     *
     * @param isDisputed whether it is the key of only some input files, whose types may since have been widened
     */
    public static Optional<ObjectNode> huggingFace(ObjectNode key, InputColumns columns, boolean isDisputed) {
        ObjectNode features = columns.follow(key.at("/info/features"));
        Iterables.removeIf(
                features,
                feature -> isDisputed && feature.path("_type").asText().equals("Value"));
        ObjectNode mended = key.objectNode();
        mended.putObject("info").set("features", features);
        return features.isEmpty() ? Optional.empty() : Optional.of(mended);
    }

    /** Spark's schema. Spark sees only the columns in it, so it must have them all. */
    public static Optional<ObjectNode> spark(ObjectNode key, InputColumns columns) {
        ObjectNode known = columns.follow(InputColumns.byName(key.path("fields"), "name"));
        ArrayNode fields = key.putArray("fields");
        JsonNodes.forEachEntry(known, (name, field) -> fields.add(((ObjectNode) field).put("name", name)));
        return fields.size() == columns.written().size() ? Optional.of(key) : Optional.empty();
    }

    /**
     * See the GeoParquet specification, "File metadata".
     *
     * @param hasSameRows whether the file has just the geometries that the key sums up
     * @param isDisputed whether it is the key of only some input files
     */
    public static Optional<ObjectNode> geo(
            ObjectNode key, InputColumns columns, boolean hasSameRows, boolean isDisputed) {
        ObjectNode geometries = columns.follow(key.path("columns"));
        if (geometries.isEmpty()) {
            return Optional.empty();
        }
        for (JsonNode each : geometries) {
            ObjectNode geometry = (ObjectNode) each;
            if (!hasSameRows) {
                geometry.remove(List.of("bbox", "geometry_type"));
                geometry.putArray("geometry_types");
            }
            if (isDisputed) {
                geometry.remove(List.of("orientation", "covering"));
            }
            followCovering(geometry, columns);
        }
        String primary = columns.nameOf(key.path("primary_column").asText())
                .filter(geometries::has)
                .orElse(geometries.fieldNames().next());
        key.put("primary_column", primary).set("columns", geometries);
        return Optional.of(key);
    }

    /** It holds the paths of the fields that have each row's box. */
    private static void followCovering(ObjectNode geometry, InputColumns columns) {
        for (JsonNode path : geometry.at("/covering/bbox")) {
            Optional<String> name = columns.nameOf(path.path(0).asText());
            if (name.isPresent() && path instanceof ArrayNode steps && !steps.isEmpty()) {
                steps.set(0, name.get());
            } else {
                geometry.remove("covering");
            }
        }
    }
}
