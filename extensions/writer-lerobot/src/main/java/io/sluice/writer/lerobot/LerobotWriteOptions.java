package io.sluice.writer.lerobot;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.sluice.Option;
import io.sluice.Setting;
import io.sluice.data.Type;
import io.sluice.episodes.EpisodeOptions;
import java.util.List;
import java.util.Map;

/** The options of the LeRobot writer. It also takes {@link VideoOptions} and {@link io.sluice.RobotOptions}. */
public final class LerobotWriteOptions {
    public static final Option<Map<String, String>> RENAME_FEATURE =
            pairs("renameFeature", "OLD=NEW", "Renames a feature or a camera. May be repeated.");
    public static final Option<Map<String, String>> RENAME_TASK =
            pairs("renameTask", "OLD=NEW", "Changes the text of a task. May be repeated.");
    public static final Option<Map<String, Type>> DTYPES = Option.<Map<String, Type>>of(
                    "dtypes",
                    "FEATURE=TYPE,...",
                    "Casts a feature's numbers, as in action=float32.",
                    LerobotWriteOptions::parseTypes)
            .requiring(
                    types -> types.values().stream()
                            .allMatch(type ->
                                    type.kind().isInteger() || type.kind().isFloat() || type.equals(Type.BOOLEAN)),
                    "types of numbers, such as float32")
            .withDefault(Map.of());
    public static final Option<Long> DATA_FILE_MB = Option.number(
                    "dataFileMb", 1, Integer.MAX_VALUE, "Starts another Parquet file after so many MiB.")
            .withDefault(100L);

    private LerobotWriteOptions() {}

    private static Option<Map<String, String>> pairs(String name, String hint, String description) {
        return Option.<Map<String, String>>of(name, hint, description, LerobotWriteOptions::parsePair)
                .repeatable((first, second) -> ImmutableMap.<String, String>builder()
                        .putAll(first)
                        .putAll(second)
                        .build())
                .withDefault(Map.of());
    }

    private static Map<String, String> parsePair(String text) {
        List<String> halves = Splitter.on('=').limit(2).splitToList(text);
        if (halves.size() != 2) {
            throw new IllegalArgumentException("expected OLD=NEW");
        }
        return Map.of(halves.get(0), halves.get(1));
    }

    private static Map<String, Type> parseTypes(String text) {
        ImmutableMap.Builder<String, Type> types = ImmutableMap.builder();
        Splitter.on(',')
                .trimResults()
                .withKeyValueSeparator('=')
                .split(text)
                .forEach((name, type) -> types.put(name, Type.parse(type)));
        return types.build();
    }

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(RENAME_FEATURE, RENAME_TASK, DTYPES, DATA_FILE_MB);
    }

    public static Setting renameFeature(String oldName, String newName) {
        return RENAME_FEATURE.is(Map.of(oldName, newName));
    }

    public static Setting renameTask(String oldText, String newText) {
        return RENAME_TASK.is(Map.of(oldText, newText));
    }

    public static Setting dropFeatures(String... names) {
        return EpisodeOptions.DROP_FEATURES.is(List.of(names));
    }

    /** Refiner's {@code motion_trim}, whose threshold is 0.001. */
    public static Setting trimIdle(double threshold) {
        return EpisodeOptions.TRIM_IDLE.is(threshold);
    }
}
