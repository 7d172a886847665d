package io.sluice.reader.mcap.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The field lists of the messages that come with ROS, from {@code standard-types.txt}. Loaded when first needed. */
final class StandardTypes {
    static final String ROS1 = "noetic";

    /** The last release of ROS 2 with each set of layouts, newest first. */
    static final List<String> ROS2 = List.of("kilted", "iron", "humble", "galactic", "foxy");

    private StandardTypes() {}

    /** The {@code .msg} text of {@code package/Name}. */
    static Optional<String> find(String name, String release) {
        String text = Table.LINES.getOrDefault(name + "@" + release, Table.LINES.get(name));
        return Optional.ofNullable(text).map(fields -> fields.replace(", ", "\n"));
    }

    static boolean differsByRelease(String name) {
        return ROS2.stream().anyMatch(release -> Table.LINES.containsKey(name + "@" + release));
    }

    private static final class Table {
        static final Map<String, String> LINES = load();

        private static Map<String, String> load() {
            try (InputStream in = requireNonNull(StandardTypes.class.getResourceAsStream("standard-types.txt"))) {
                Map<String, String> lines = new HashMap<>();
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> !line.startsWith("#"))
                        .forEach(line -> {
                            int colon = line.indexOf(':');
                            lines.put(
                                    line.substring(0, colon),
                                    line.substring(colon + 1).strip());
                        });
                return lines;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
