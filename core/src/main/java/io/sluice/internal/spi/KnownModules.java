package io.sluice.internal.spi;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** Which of Sluice's own modules holds which plugin, for the error when one is missing. */
public final class KnownModules {
    /** A class of its own, so that the table is read only when a plugin is missing or a name is unknown. */
    private static final class Table {
        static final Properties ENTRIES = load();

        private static Properties load() {
            Properties entries = new Properties();
            try (InputStream in = requireNonNull(KnownModules.class.getResourceAsStream("modules.properties"))) {
                entries.load(in);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return entries;
        }
    }

    private KnownModules() {}

    /** What to tell a user who lacks one of Sluice's own plugins. */
    public static Optional<String> missing(String kind, String name) {
        return find(kind + "." + name)
                .map(module -> "the " + name + " " + kind
                        + " is not on the class path; add io.sluice:sluice-" + module
                        + find("extra." + module).map(hint -> ", or " + hint).orElse(""));
    }

    private static Optional<String> find(String key) {
        return Optional.ofNullable(Table.ENTRIES.getProperty(key));
    }

    /** The name of Sluice's own reader for a folder that no reader claims: by what it holds, or else by its address. */
    public static Optional<String> readerFor(Storage storage, Storage.Entry folder) throws IOException {
        for (Map.Entry<String, String> marker : entriesOf("subfolder.").entrySet()) {
            if (storage.stat(folder.child(marker.getValue()))
                    .filter(Storage.Entry::isFolder)
                    .isPresent()) {
                return Optional.of(marker.getKey());
            }
        }
        return entriesOf("address.").entrySet().stream()
                .filter(pattern -> folder.location().matches(pattern.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Map<String, String> entriesOf(String prefix) {
        Map<String, String> entries = new TreeMap<>();
        for (String key : Table.ENTRIES.stringPropertyNames()) {
            if (key.startsWith(prefix)) {
                entries.put(key.substring(prefix.length()), Table.ENTRIES.getProperty(key));
            }
        }
        return entries;
    }

    /** The name of Sluice's own reader for a lower-case file name. */
    public static Optional<String> readerFor(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot < 0 ? Optional.empty() : find("extension" + fileName.substring(dot));
    }
}
