package io.sluice.reader.parquet.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.data.Field;
import io.sluice.support.bytes.JsonNodes;
import io.sluice.support.parquet.JsonKeys;
import io.sluice.support.parquet.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Marks the columns whose values a footer key explains, so that files which explain them differently do not unite. */
final class FooterAnnotations {
    private FooterAnnotations() {}

    static List<Node> addTo(List<Node> columns, Map<String, String> keys) {
        Map<String, String> codings = new HashMap<>();
        String features = keys.getOrDefault(JsonKeys.HUGGING_FACE, "");
        if (features.contains("ClassLabel")) {
            JsonKeys.parse(features)
                    .ifPresent(key -> JsonNodes.forEachEntry(
                            key.at("/info/features"), (name, feature) -> codings.put(name, ofFeature(feature))));
        }
        if (keys.containsKey(JsonKeys.GEO)) {
            JsonKeys.parse(keys.get(JsonKeys.GEO))
                    .ifPresent(key -> JsonNodes.forEachEntry(
                            key.path("columns"), (name, column) -> codings.put(name, ofGeometry(column))));
        }
        return columns.stream()
                .map(column -> {
                    String coding = codings.getOrDefault(column.field().name(), "");
                    return coding.isEmpty()
                            ? column
                            : column.with(column.field().withMetadata(Field.CODING, coding), column.children());
                })
                .toList();
    }

    private static String ofFeature(JsonNode feature) {
        return classesIn(feature).collect(Collectors.joining(", "));
    }

    private static Stream<String> classesIn(JsonNode feature) {
        return feature.path("_type").asText().equals("ClassLabel")
                ? Stream.of("classes " + feature.path("names"))
                : JsonNodes.values(feature).flatMap(FooterAnnotations::classesIn);
    }

    /** See the GeoParquet specification, "Column metadata". */
    private static String ofGeometry(JsonNode column) {
        return column.path("encoding").asText() + " geometry in " + crsOf(column.path("crs")) + " with "
                + column.path("edges").asText("planar") + " edges"
                + (column.has("epoch") ? " at " + column.path("epoch") : "");
    }

    /** By its code if it has one, since each version of PROJ spells the rest differently. */
    private static String crsOf(JsonNode crs) {
        JsonNode id = crs.path("id");
        String name = id.isObject()
                ? id.path("authority").asText() + ":" + id.path("code").asText()
                : crs.toString();
        // Coordinates are stored longitude first in both.
        return crs.isMissingNode() || name.equals("EPSG:4326") ? "OGC:CRS84" : name;
    }
}
