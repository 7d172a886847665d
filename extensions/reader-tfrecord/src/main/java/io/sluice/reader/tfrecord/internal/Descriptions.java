package io.sluice.reader.tfrecord.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.DataException;
import io.sluice.Settings;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.support.bytes.Amounts;
import io.sluice.support.bytes.JsonNodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What {@code inspect} shows of TFDS folders and of TFRecord files. */
final class Descriptions {
    private static final String FEATURES = "features";
    private static final int MOST_FEATURES = 40;
    private static final int MOST_SPLITS = 8;

    private Descriptions() {}

    /** From the two documents alone. */
    static Description ofDataset(String input, ReadRequest request) {
        DatasetFolder folder = DatasetFolder.find(input, request);
        Settings settings = request.settings();
        JsonNode info = folder.info();
        String name = Messages.location(input);
        String title = name + ": TFDS, " + info.path("name").asText() + " "
                + info.path("version").asText();
        Description.Builder root = Description.builder()
                .text("input", name)
                .text("dataset", info.path("name").asText())
                .text("version", info.path("version").asText());
        Schema schema;
        try {
            schema = Schema.of(DatasetColumns.of(folder, request).fields());
        } catch (DataException unsupported) {
            return root.title(title + "; " + unsupported.getMessage())
                    .children("splits", splitsOf(info, "examples"))
                    .build();
        }
        boolean isRlds = StepTable.isRlds(schema);
        List<String> options = new ArrayList<>(isRlds ? List.of("table=true") : List.of());
        Stream.of(TfdsOptions.DATA_DIR, TfdsOptions.CONFIG)
                .forEach(option -> settings.find(option)
                        .ifPresent(value -> options.add(option.name() + "=" + Messages.location(value))));
        List<String> splits = JsonNodes.values(info.path("splits"))
                .map(split -> split.path("name").asText())
                .toList();
        String split = settings.get(TfdsOptions.SPLIT);
        if (splits.size() > 1 || !splits.contains(split)) {
            boolean lacksUsual = split.equals("train") && !splits.contains(split) && !splits.isEmpty();
            options.add("split=" + (lacksUsual ? splits.get(0) : split));
        }
        long count = JsonNodes.values(info.path("splits"))
                .mapToLong(Descriptions::lengthOf)
                .sum();
        return root.title(title + ", " + Amounts.count(count, isRlds ? "RLDS episode" : "example"))
                .children("splits", splitsOf(info, isRlds ? "episodes" : "examples"))
                .children(FEATURES, featuresOf(schema))
                .texts("read_options", options)
                .build();
    }

    private static long lengthOf(JsonNode split) {
        return JsonNodes.values(split.path("shardLengths"))
                .mapToLong(JsonNode::asLong)
                .sum();
    }

    private static List<Description> splitsOf(JsonNode info, String rows) {
        List<Description> splits = JsonNodes.values(info.path("splits"))
                .map(split -> Description.builder()
                        .text("split", split.path("name").asText())
                        .count(rows, lengthOf(split))
                        .count("files", split.path("shardLengths").size())
                        .size("size_bytes", split.path("numBytes").asLong())
                        .build())
                .toList();
        return Description.atMost(MOST_SPLITS, splits);
    }

    /** Such files have no metadata, so the features are those of the first records. */
    static Description ofFiles(ReadRequest request, RecordFiles opener) throws IOException {
        List<Input> files = request.files();
        Schema schema = Schema.of();
        for (int file = 0; file < files.size() && schema.size() == 0; file++) {
            try {
                schema = new InferredFormat(opener, Projection.ALL)
                        .sample(files.get(file))
                        .schema();
            } catch (DataException e) {
                throw e.at(files.get(file).location());
            }
        }
        List<String> names = request.inputs().stream().map(Messages::location).toList();
        long bytes = files.stream().anyMatch(file -> file.size() < 0)
                ? -1
                : files.stream().mapToLong(Input::size).sum();
        Description.Builder root = Description.builder()
                .title((names.size() == 1 ? names.get(0) : Amounts.count(names.size(), "input")) + ": TFRecord, "
                        + Amounts.count(files.size(), "file") + ", " + Amounts.bytes(bytes)
                        + "; the features are those of the first records")
                .texts("inputs", names)
                .count("files", files.size())
                .size("bytes", bytes)
                .children(FEATURES, featuresOf(schema));
        if (names.size() == 1) {
            root.text("input", names.get(0)).texts("read_options", List.of());
        }
        return root.build();
    }

    private static List<Description> featuresOf(Schema schema) {
        List<Description> lines = new ArrayList<>();
        schema.fields().forEach(field -> addLeaves(field, field.name(), "", lines));
        return Description.atMost(MOST_FEATURES, lines);
    }

    /** The shape has an axis for each list around a value, with ? for one that varies. */
    private static void addLeaves(Field field, String path, String shape, List<Description> lines) {
        Type type = field.type();
        if (type.kind() == Kind.STRUCT) {
            type.fields().forEach(member -> addLeaves(member, path + "/" + member.name(), shape, lines));
        } else if (type.kind() == Kind.LIST || type.kind() == Kind.FIXED_LIST) {
            String length = type.kind() == Kind.LIST ? "?" : Integer.toString(type.length());
            addLeaves(type.element(), path, shape.isEmpty() ? length : shape + ", " + length, lines);
        } else {
            lines.add(Description.builder()
                    .text("feature", path)
                    .text("type", field.metadata().getOrDefault(Field.ASSET, type.toString()))
                    .text("shape", "(" + shape + ")")
                    .build());
        }
    }
}
