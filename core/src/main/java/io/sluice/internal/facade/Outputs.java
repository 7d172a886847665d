package io.sluice.internal.facade;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.RollOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.internal.base.OptionText;
import io.sluice.internal.storage.Locations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Spells an output as a location, which ends in a slash for a folder. */
public final class Outputs {
    private static final List<Option<?>> FOR_FOLDERS = List.of(
            FileOptions.SHARD_SIZE,
            FileOptions.SHARD_BYTES,
            FileOptions.PARTITION_BY,
            FileOptions.SPLIT,
            FileOptions.APPEND);

    private Outputs() {}

    static String of(String output, List<Setting> settings) {
        boolean isFolder = among(List.of(WriteOptions.FOLDER), settings).get(WriteOptions.FOLDER);
        return isFolder && !output.isEmpty() && !output.endsWith("/") ? output + "/" : output;
    }

    /** A path cannot end in a slash, so it is a folder if one is there, or if a setting makes sense only for one. */
    public static String of(Path output, Setting... settings) {
        List<Option<?>> options =
                Stream.concat(FOR_FOLDERS.stream(), RollOptions.all().stream()).toList();
        Settings given = among(options, List.of(settings));
        boolean needsFolder = options.stream()
                .anyMatch(option ->
                        given.find(option).filter(value -> !value.equals(false)).isPresent());
        return Locations.of(output) + (needsFolder || Files.isDirectory(output) ? "/" : "");
    }

    /** Those of the settings that are for some options. */
    static Settings among(List<Option<?>> options, List<Setting> settings) {
        return Settings.of(
                "writer",
                options,
                settings.stream().filter(setting -> isFor(options, setting)).toList());
    }

    static boolean isFor(List<Option<?>> options, Setting setting) {
        return options.stream()
                .anyMatch(option -> OptionText.key(option.name()).equals(OptionText.key(setting.name())));
    }
}
