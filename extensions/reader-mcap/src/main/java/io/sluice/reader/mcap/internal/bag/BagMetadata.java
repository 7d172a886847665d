package io.sluice.reader.mcap.internal.bag;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** The {@code metadata.yaml} of rosbag2. */
public final class BagMetadata {
    static final String NAME = "metadata.yaml";
    private static final String ROOT = "rosbag2_bagfile_information";
    private static final int HEAD_BYTES = 1 << 20;
    private static final Pattern OF_MCAP = Pattern.compile("storage_identifier: *[\"']?mcap");

    private BagMetadata() {}

    /** Whether a file is that of an MCAP bag, as a glob of all the bag's files matches. */
    public static boolean is(Input file) throws IOException {
        return FileNames.of(file.location()).equals(NAME)
                && OF_MCAP.matcher(new String(file.head(HEAD_BYTES), UTF_8)).find();
    }

    /** The names of a bag's files in order. Nothing if the folder has no such metadata. */
    static Optional<List<String>> filesIn(Location folder, Limits limits) {
        Optional<Location> file = folder.canList() ? folder.child(NAME).find() : Optional.empty();
        if (file.isEmpty() || file.get().isFolder()) {
            return Optional.empty();
        }
        String text = new String(file.get().readAll(limits), UTF_8);
        try {
            return text.contains(ROOT)
                    ? Optional.of(parse(text)).filter(names -> names.stream().anyMatch(name -> name.contains(".mcap")))
                    : Optional.empty();
        } catch (DataException e) {
            throw e.at(file.get().toString());
        }
    }

    private static List<String> parse(String text) {
        String remedy = "; mend it with 'ros2 bag reindex', or set joinFiles to true or false";
        Object yaml;
        try {
            yaml = new Load(LoadSettings.builder()
                            .setCodePointLimit(Integer.MAX_VALUE)
                            .setMaxAliasesForCollections(Integer.MAX_VALUE)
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
            return paths.stream()
                    .map(path -> FileNames.of(String.valueOf(path)))
                    .toList();
        }
        throw new DataException("it has no list of relative_file_paths" + remedy);
    }
}
