package io.sluice.internal.storage;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Refuses folders whose files are not their rows: that of an unfinished write, and those of lakehouse tables, whose files
 * also hold rows that the table's log has deleted or replaced.
 *
 * @param refusesTables false for a reader that lists files, and not their rows
 */
record FolderMarks(Storage storage, boolean refusesTables) {
    /** Finds what has some name in a folder. */
    private interface Children {
        Optional<Storage.Entry> find(String name) throws IOException;

        default boolean hasFolder(String name) throws IOException {
            return find(name).filter(Storage.Entry::isFolder).isPresent();
        }
    }

    /** Judges a folder whose children are at hand. */
    void check(Storage.Entry folder, List<Storage.Entry> children) throws IOException {
        Map<String, Storage.Entry> byName = new HashMap<>();
        children.forEach(child -> byName.put(child.name(), child));
        refuse(folder.location(), faultOf(folder.location(), name -> Optional.ofNullable(byName.get(name))));
    }

    /** Judges a folder that was not listed whole. */
    void check(String folder) throws IOException {
        Optional<String> fault;
        try {
            fault = faultOf(folder, name -> storage.stat(childOf(folder, name)));
        } catch (AccessDeniedException | NoSuchFileException | OptionException e) {
            // The user may have no right to anything but the input, and there may be no folder above it.
            return;
        }
        refuse(folder, fault);
    }

    /** Judges the folder that one would be part of, if it is named like a partition or like Iceberg's data. */
    void checkAbove(Storage.Entry folder) throws IOException {
        String location = folder.location().replaceFirst("/$", "");
        String partitioned = location.replaceFirst("(/[^/=]+=[^/]*)+$", "");
        if (!partitioned.equals(location)) {
            check(partitioned + "/");
        }
        if (partitioned.endsWith("/data")) {
            check(partitioned.substring(0, partitioned.length() - "data".length()));
        }
    }

    private static String childOf(String folder, String name) {
        return folder + (folder.endsWith("/") ? "" : "/") + name;
    }

    private Optional<String> faultOf(String folder, Children children) throws IOException {
        if (children.find(Staging.UNFINISHED).filter(mark -> mark.size() > 0).isPresent()) {
            return Optional.of("is marked by " + Staging.UNFINISHED + ": a write to it failed or has not finished, so"
                    + " its files may be a mix of old and new; wait for it, or write it again with --overwrite, or after an"
                    + " append do as that file says");
        }
        return (refusesTables ? tableIn(folder, children) : Optional.<String>empty())
                .map(format -> "is " + format
                        + " table, whose files also hold rows that were deleted or replaced; export its current rows"
                        + " with an engine that reads its log, or name the files to read one by one");
    }

    private Optional<String> tableIn(String folder, Children children) throws IOException {
        if (children.hasFolder("_delta_log")) {
            return Optional.of("a Delta");
        }
        if (children.hasFolder(".hoodie")) {
            return Optional.of("a Hudi");
        }
        if (children.hasFolder("snapshot") && children.hasFolder("manifest") && children.hasFolder("schema")) {
            return Optional.of("a Paimon");
        }
        boolean isIceberg = children.hasFolder("metadata")
                && storage.list(childOf(folder, "metadata")).stream()
                        .anyMatch(file -> file.name().matches("(v\\d+|\\d+-.*)\\.metadata\\.json(\\.gz)?"));
        return isIceberg ? Optional.of("an Iceberg") : Optional.empty();
    }

    private static void refuse(String folder, Optional<String> fault) {
        if (fault.isPresent()) {
            throw new DataException(Messages.location(folder) + " " + fault.get());
        }
    }
}
