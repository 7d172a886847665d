package io.sluice.reader.mcap.internal.bag;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.ReadRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * The {@code metadata.yaml} of rosbag2.
 *
 * @param files the names of the bag's files, in order
 * @param topics none if it does not count them
 */
public record BagMetadata(List<String> files, List<Topic> topics, long startNanos, long durationNanos) {
    static final String NAME = "metadata.yaml";
    private static final String ROOT = "rosbag2_bagfile_information";
    private static final int HEAD_BYTES = 1 << 20;
    private static final Pattern OF_BAG = Pattern.compile("storage_identifier: *[\"']?(mcap|sqlite3)");

    public record Topic(String name, String type, String encoding, long messages) {}

    /** Whether a file is that of a bag, as a glob of all the bag's files matches. */
    public static boolean is(Input file) throws IOException {
        return FileNames.of(file.location()).equals(NAME)
                && OF_BAG.matcher(new String(file.head(HEAD_BYTES), UTF_8)).find();
    }

    /** That of a bag, if it lists just the bag's files and counts their messages. */
    public static Optional<BagMetadata> ofWhole(Bag bag, ReadRequest request) {
        List<String> names = bag.files().stream()
                .map(file -> FileNames.plain(file.location()))
                .toList();
        return !FileNames.isStored(bag.first()) || !bag.journals().isEmpty()
                ? Optional.empty()
                : in(request.location(bag.first().location()).parent(), request.limits())
                        .filter(found -> !found.topics.isEmpty()
                                && found.files.stream()
                                        .map(FileNames::plain)
                                        .toList()
                                        .equals(names));
    }

    /** Nothing if the folder has no such metadata. */
    static Optional<BagMetadata> in(Location folder, Limits limits) {
        Optional<Location> file = folder.canList() ? folder.child(NAME).find() : Optional.empty();
        if (file.isEmpty() || file.get().isFolder()) {
            return Optional.empty();
        }
        String text = new String(file.get().readAll(limits), UTF_8);
        try {
            return text.contains(ROOT)
                    ? Optional.of(parse(text))
                            .filter(found -> found.files.stream().anyMatch(FileNames::hasKnownSuffix))
                    : Optional.empty();
        } catch (DataException e) {
            throw e.at(file.get().toString());
        }
    }

    private static BagMetadata parse(String text) {
        String remedy = "; mend it with 'ros2 bag reindex', or set joinFiles to true or false";
        Object yaml;
        try {
            yaml = new Load(LoadSettings.builder()
                            .setCodePointLimit(Integer.MAX_VALUE)
                            .setMaxAliasesForCollections(Integer.MAX_VALUE)
                            // The library fails on a surrogate pair at the end of a full buffer.
                            .setBufferSize(text.length() + 1)
                            .build())
                    .loadFromString(text);
        } catch (YamlEngineException e) {
            throw new DataException("it is not valid YAML" + remedy, e);
        }
        if (yaml instanceof Map<?, ?> root
                && root.get(ROOT) instanceof Map<?, ?> bag
                && bag.get("relative_file_paths") instanceof List<?> paths
                && paths.stream().allMatch(String.class::isInstance)) {
            // Before version 4 a path starts with the folder's name at the time, and any may be absolute.
            return new BagMetadata(
                    paths.stream()
                            .map(path -> FileNames.of(String.valueOf(path)))
                            .toList(),
                    topicsIn(bag),
                    numberIn(bag.get("starting_time"), "nanoseconds_since_epoch"),
                    numberIn(bag.get("duration"), "nanoseconds"));
        }
        throw new DataException("it has no list of relative_file_paths" + remedy);
    }

    private static List<Topic> topicsIn(Map<?, ?> bag) {
        List<Topic> topics = new ArrayList<>();
        if (bag.get("topics_with_message_count") instanceof List<?> entries) {
            for (Object entry : entries) {
                if (entry instanceof Map<?, ?> counted && counted.get("topic_metadata") instanceof Map<?, ?> topic) {
                    topics.add(new Topic(
                            String.valueOf(topic.get("name")),
                            String.valueOf(topic.get("type")),
                            String.valueOf(topic.get("serialization_format")),
                            numberIn(counted, "message_count")));
                }
            }
        }
        return topics;
    }

    private static long numberIn(@Nullable Object node, String key) {
        return node instanceof Map<?, ?> map && map.get(key) instanceof Number number ? number.longValue() : 0;
    }
}
