package io.sluice.internal.storage;

import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.spi.Messages;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Refuses the folders of lakehouse tables, whose files also hold rows that the table's log has deleted or replaced. */
final class TableFormats {
    /** Tells whether a folder has a subfolder of some name. */
    private interface Subfolders {
        boolean has(String name) throws IOException;
    }

    private TableFormats() {}

    /** Judges a folder whose children are at hand. */
    static void check(Storage storage, Storage.Entry folder, List<Storage.Entry> children) throws IOException {
        refuse(
                folder.location(),
                formatOf(
                        storage,
                        folder.location(),
                        name -> children.stream()
                                .anyMatch(child ->
                                        child.isFolder() && child.name().equals(name))));
    }

    /** Judges a folder that was not listed whole. */
    static void check(Storage storage, String folder) {
        Optional<String> format;
        try {
            format = formatOf(
                    storage,
                    folder,
                    name -> storage.stat(childOf(folder, name))
                            .filter(Storage.Entry::isFolder)
                            .isPresent());
        } catch (IOException | SluiceException e) {
            // The user may have no right to anything but the input.
            return;
        }
        refuse(folder, format);
    }

    /** Judges the table that a folder would be part of, if it is named like a partition or like Iceberg's data. */
    static void checkAbove(Storage storage, Storage.Entry folder) {
        String root = folder.location().replaceFirst("(/data)?(/[^/=]+=[^/]*)*/?$", "");
        if (!root.isEmpty() && root.length() < folder.location().length() - 1) {
            check(storage, root);
        }
        String partitioned = folder.location().replaceFirst("(/[^/=]+=[^/]*)+/?$", "");
        if (partitioned.endsWith("/data") && !partitioned.equals(folder.location())) {
            check(storage, partitioned);
        }
    }

    private static String childOf(String folder, String name) {
        return folder + (folder.endsWith("/") ? "" : "/") + name;
    }

    private static Optional<String> formatOf(Storage storage, String folder, Subfolders subfolders) throws IOException {
        if (subfolders.has("_delta_log")) {
            return Optional.of("a Delta");
        }
        if (subfolders.has(".hoodie")) {
            return Optional.of("a Hudi");
        }
        if (subfolders.has("snapshot") && subfolders.has("manifest") && subfolders.has("schema")) {
            return Optional.of("a Paimon");
        }
        boolean isIceberg = subfolders.has("metadata")
                && storage.list(childOf(folder, "metadata")).stream()
                        .anyMatch(file -> file.name().matches("(v\\d+|\\d+-.*)\\.metadata\\.json(\\.gz)?"));
        return isIceberg ? Optional.of("an Iceberg") : Optional.empty();
    }

    private static void refuse(String folder, Optional<String> format) {
        if (format.isPresent()) {
            throw new DataException(Messages.location(folder) + " is " + format.get()
                    + " table, whose files also hold rows that were deleted or replaced; export its current rows"
                    + " with an engine that reads its log, or name the files to read one by one");
        }
    }
}
