package io.sluice.reader.hf.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.hf.HfOptions;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Opens the files of a split with the types that the {@code datasets} library gives them.
 *
 * @param features those that the card states, if any
 * @param options those that the card sets for reading, in that library's words
 */
record SplitReader(DataFormat format, List<String> files, Feature.Struct features, Map<String, JsonNode> options) {
    private static final List<String> ASSETS = List.of("image", "audio", "video", "pdf");
    private static final Set<Kind> TIMES = Set.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP);
    private static final int SAMPLE_ROWS = 1000;

    static SplitReader ofParquet(List<String> files) {
        return new SplitReader(DataFormat.PARQUET, files, new Feature.Struct(Map.of()), Map.of());
    }

    /** An option of the card that would change the rows, and that Sluice does not apply. */
    Optional<String> unknownOption() {
        return options.keySet().stream().filter(name -> !applies(name)).findFirst();
    }

    private boolean applies(String option) {
        return switch (option) {
            case "sep", "delimiter" ->
                format == DataFormat.CSV && text(option).orElse("").matches("(?s).|\\\\t");
            case "encoding" -> format == DataFormat.CSV || format == DataFormat.JSON;
            case "features", "chunksize", "batch_size", "block_size" -> true;
            default -> false;
        };
    }

    private Optional<String> text(String option) {
        return Optional.ofNullable(options.get(option)).map(JsonNode::asText);
    }

    boolean readsLike(SplitReader other) {
        return format == other.format
                && features.equals(other.features)
                && formatSettings().equals(other.formatSettings());
    }

    SplitReader withFiles(List<String> others) {
        return new SplitReader(format, others, features, options);
    }

    /** The library detects nothing about a CSV file: its first line is its header, and every other is a row. */
    private Map<String, String> formatSettings() {
        Map<String, String> settings = new LinkedHashMap<>();
        text("encoding")
                .ifPresent(name -> settings.put(
                        "encoding", name.replaceFirst("(?i)[-_]sig$", "").replace("latin-1", "latin1")));
        if (format == DataFormat.CSV) {
            settings.putAll(Map.of("header", "true", "skipRows", "0", "comments", "false", "skipBlankRows", "false"));
            long tabbed = files.stream()
                    .filter(file -> file.matches("(?is).*\\.tsv(\\.[^/]*)?"))
                    .count();
            text("delimiter")
                    .or(() -> text("sep"))
                    .or(() -> Optional.ofNullable(tabbed == 0 ? "," : tabbed == files.size() ? "\t" : null))
                    .ifPresent(delimiter -> settings.put("delimiter", delimiter.replace("\\t", "\t")));
        }
        return settings;
    }

    Source open(ReadRequest request, Setting storageOptions) throws IOException {
        List<Setting> settings = new ArrayList<>(List.of(storageOptions));
        formatSettings().forEach((name, value) -> settings.add(Setting.of(name, value)));
        List<Field> dtypes = new ArrayList<>();
        Schema stored = Schema.of();
        if (format == DataFormat.PARQUET) {
            settings.add(Setting.of(
                    "splitRowGroups",
                    request.settings().get(HfOptions.SPLIT_ROW_GROUPS).toString()));
        }
        if (format.statesTypes() && !files.isEmpty()) {
            stored = request.forward(reader(), files.subList(0, 1), settings).schema();
            addAssets(featuresInFooter(stored), "", dtypes);
        } else if (format == DataFormat.CSV && features.members().isEmpty()) {
            dtypes.addAll(timesAsText(settings));
        }
        addAssets(features, "", dtypes);
        List<Field> usersOwn = request.settings().find(ReadOptions.DTYPES).orElse(List.of());
        Map<String, Feature> wanted = new LinkedHashMap<>();
        for (Map.Entry<String, Feature> column : features.members().entrySet()) {
            String name = column.getKey();
            if (request.projection().within(name).isEmpty()
                    && !request.projection().needsAny(name)) {
                continue;
            }
            boolean isOverridden = usersOwn.stream()
                    .anyMatch(
                            field -> field.name().equals(name) && !field.type().equals(Type.NULL));
            Feature feature = isOverridden ? new Feature.Encoded("") : column.getValue();
            wanted.put(name, feature);
            addDtypes(
                    name,
                    feature,
                    stored.indexOf(name) < 0 ? Type.NULL : stored.field(name).type(),
                    dtypes);
        }
        dtypes.addAll(usersOwn);
        settings.add(ReadOptions.DTYPES.is(dtypes));
        Source source = files.isEmpty() ? new NoFiles() : request.forward(reader(), files, settings);
        return wanted.isEmpty() ? source : new FeatureSource(source, wanted);
    }

    private String reader() {
        return switch (format) {
            case ARROW -> "arrow";
            case CSV -> "csv";
            case WEBDATASET -> "webdataset";
            case JSON -> files.get(0).matches("(?is).*\\.(jsonl|ndjson)(\\.[^/]*)?") ? "jsonl" : "json";
            case PARQUET, OTHER -> "parquet";
        };
    }

    /** The library leaves dates in a CSV file as they are spelled. */
    private List<Field> timesAsText(List<Setting> settings) {
        List<Setting> sampling = new ArrayList<>(settings);
        sampling.add(ReadOptions.maxRows(SAMPLE_ROWS));
        sampling.add(ReadOptions.ON_BAD_ROWS.is(ReadOptions.BadRows.SKIP));
        return Sluice.readAs("csv", files.subList(0, 1), sampling.toArray(Setting[]::new))
                .listener(new RunListener() {})
                .schema()
                .fields()
                .stream()
                .filter(field -> TIMES.contains(field.type().kind()))
                .map(field -> Field.of(field.name(), Type.STRING))
                .toList();
    }

    /** A type that is stored already is not stated, since a filter skips no rows by a column that has a stated one. */
    private void addDtypes(String path, Feature feature, Type stored, List<Field> dtypes) {
        if (feature.type()
                .filter(type -> type.toString().equals(stored.toString()))
                .isPresent()) {
            return;
        }
        if (feature.hasLabels()) {
            // Only a config's own features make the library take a cell such as 1 for a label's name.
            boolean isText = format == DataFormat.CSV
                    && options.containsKey("features")
                    && feature instanceof Feature.ClassLabel;
            dtypes.add(Field.of(path, isText ? Type.STRING : Type.NULL));
        } else if (format == DataFormat.CSV && feature instanceof Feature.Value value && isNumber(value.dtype())) {
            // It is cast afterwards: a stated type would refuse NA, and nullValues would take that from text too.
            dtypes.add(Field.of(path, Type.NULL));
        } else if (feature instanceof Feature.Struct struct
                && (format.statesTypes() || feature.type().isEmpty())) {
            // A read may want only some members.
            Schema members = Schema.of(stored.kind() == Kind.STRUCT ? stored.fields() : List.of());
            struct.members()
                    .forEach((name, member) -> addDtypes(
                            path + "." + name,
                            member,
                            members.indexOf(name) < 0
                                    ? Type.NULL
                                    : members.field(name).type(),
                            dtypes));
        } else {
            feature.type().ifPresent(type -> dtypes.add(Field.of(path, type)));
        }
    }

    private static boolean isNumber(Type type) {
        return type.kind().isInteger() || type.kind().isFloat();
    }

    private static Feature.Struct featuresInFooter(Schema schema) {
        try {
            return Features.ofJson(new ObjectMapper()
                    .readTree(schema.metadata().getOrDefault("huggingface", "{}"))
                    .at("/info/features"));
        } catch (JsonProcessingException notTheirs) {
            // The columns keep their values, without tags.
            return new Feature.Struct(Map.of());
        }
    }

    private static void addAssets(Feature.Struct struct, String prefix, List<Field> tags) {
        struct.members().forEach((name, feature) -> {
            if (feature instanceof Feature.Encoded encoded && ASSETS.contains(encoded.kind())) {
                tags.add(Field.of(prefix + name, Type.NULL).withMetadata(Field.ASSET, encoded.kind()));
            } else if (feature instanceof Feature.Struct inner) {
                addAssets(inner, prefix + name + ".", tags);
            }
        });
    }
}
