package io.sluice.ipc.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.FileOptions;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.WriteRequest;
import io.sluice.support.bytes.PartitionNames;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Keeps the metadata of the input's schema as far as it is true of a written file. */
final class InheritedKeys {
    /** Keys about the program that wrote the input, or about how it stored the values. */
    private static final Pattern OF_THE_WRITER = Pattern.compile(
            "sluice[.:].*|ARROW:schema|writer\\..*|org\\.apache\\.spark\\.(version|legacy.*|timeZone)|content_defined_chunking");

    /** Keys that repeat the schema in another system's terms. */
    private static final Pattern OF_THE_COLUMNS =
            Pattern.compile("(.*[._])?schema|(parquet\\.)?(avro|proto|thrift)\\..*|org\\.apache\\.spark\\..*");

    /** Keys that sum up the rows. R's may hold attributes of each. */
    private static final Pattern OF_THE_ROWS = Pattern.compile(
            "r|(.*[._:-])?((num|n|total)_?(rows|records)|(row|record)_?count|checksum|bloom_?filter|bbox|statistics)",
            Pattern.CASE_INSENSITIVE);

    /** The Parquet reader's mark on a column that only a footer stated, and that a copy may therefore leave out. */
    private static final String RANGE_INDEX = "sluice:range_index";

    private final WriteRequest.Provenance provenance;
    private final List<String> partitionColumns;
    private final boolean hasSameColumns;
    private final boolean hasSameRows;

    /** The columns that are the input's, under its names and in its types. */
    private final Set<String> unchanged = new HashSet<>();

    private InheritedKeys(Schema schema, WriteRequest request) {
        provenance = request.provenance();
        partitionColumns = request.settings().find(FileOptions.PARTITION_BY).orElse(List.of());
        hasSameColumns = provenance.hasInputColumns() && partitionColumns.isEmpty();
        hasSameRows = provenance.hasRowsOfOneFile() && !request.output().endsWith("/");
        for (Field field : schema.fields()) {
            Field input = provenance.inputColumns().get(field.name());
            if (input != null
                    && input.name().equals(field.name())
                    && input.type().equals(field.type())) {
                unchanged.add(field.name());
            }
        }
    }

    static Schema mend(Schema given, WriteRequest request) {
        Schema schema = given.withFields(given.fields().stream()
                .map(field -> field.withoutMetadata(RANGE_INDEX::equals))
                .toList());
        if (schema.metadata().isEmpty()) {
            return schema;
        }
        InheritedKeys inherited = new InheritedKeys(schema, request);
        Map<String, String> keys = new TreeMap<>();
        schema.metadata().forEach((key, value) -> inherited.mend(key, value).ifPresent(kept -> keys.put(key, kept)));
        return schema.withMetadata(keys);
    }

    private Optional<String> mend(String key, String value) {
        if (partitionColumns.stream()
                .anyMatch(column -> key.equals(PartitionNames.typeKey(column))
                        || key.startsWith(PartitionNames.metadataPrefix(column)))) {
            return Optional.of(value);
        }
        // The last marks a value that was bytes, and was bent when it was read as text.
        if (OF_THE_WRITER.matcher(key).matches() || value.indexOf('\uFFFD') >= 0) {
            return Optional.empty();
        }
        if (hasSameColumns && hasSameRows) {
            return Optional.of(value);
        }
        boolean isDisputed = provenance.disputedKeys().contains(key);
        return switch (key) {
            case "huggingface" -> edit(value, json -> huggingFace(json, isDisputed));
            case "pandas" -> edit(value, json -> pandas(json, isDisputed));
            case "geo" -> edit(value, this::geo);
            default -> {
                boolean isFalse = isDisputed
                        || OF_THE_ROWS.matcher(key).matches()
                        || (!hasSameColumns && OF_THE_COLUMNS.matcher(key).matches());
                yield isFalse ? Optional.empty() : Optional.of(value);
            }
        };
    }

    /** Changes a JSON object in place. The change tells whether anything true is left. */
    private static Optional<String> edit(String value, Predicate<ObjectNode> change) {
        try {
            return new ObjectMapper().readTree(value) instanceof ObjectNode json && change.test(json)
                    ? Optional.of(json.toString())
                    : Optional.empty();
        } catch (JsonProcessingException notTheirs) {
            return Optional.empty();
        }
    }

    /** The library takes the features of other columns from their types. Labels of one file may not be another's. */
    private boolean huggingFace(ObjectNode json, boolean isDisputed) {
        if (isDisputed || !(json.at("/info/features") instanceof ObjectNode features)) {
            return false;
        }
        json.removeAll().putObject("info").set("features", features.retain(unchanged));
        return features.size() > 0;
    }

    /** An index that is a range is stated here and not stored, so it holds only for the very same rows. */
    private boolean pandas(ObjectNode json, boolean isDisputed) {
        keep(json.path("index_columns"), index -> index.isTextual() ? unchanged.contains(index.asText()) : hasSameRows);
        keep(
                json.path("columns"),
                column -> unchanged.contains(column.path("field_name").asText())
                        && (!isDisputed || column.path("metadata").isNull()));
        if (provenance.disputedKeys().contains("PANDAS_ATTRS")) {
            json.remove("attributes");
        }
        return json.path("columns").size() > 0;
    }

    /** See the GeoParquet specification, "File metadata", which GeoPandas follows in Feather too. */
    private boolean geo(ObjectNode json) {
        if (!(json.path("columns") instanceof ObjectNode geometries)
                || geometries.retain(unchanged).size() == 0) {
            return false;
        }
        for (JsonNode each : geometries) {
            if (each instanceof ObjectNode geometry) {
                geometry.remove(List.of("bbox", "covering", "orientation", "geometry_type"));
                geometry.putArray("geometry_types");
            }
        }
        if (!geometries.has(json.path("primary_column").asText())) {
            json.put("primary_column", geometries.fieldNames().next());
        }
        return true;
    }

    private static void keep(JsonNode array, Predicate<JsonNode> isKept) {
        for (Iterator<JsonNode> items = array.iterator(); items.hasNext(); ) {
            if (!isKept.test(items.next())) {
                items.remove();
            }
        }
    }
}
