package io.sluice.internal.datasets;

import com.google.common.base.CharMatcher;
import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sluice.OptionException;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.Listing;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.Reader;
import io.sluice.support.bytes.PartitionNames;
import io.sluice.support.bytes.Suffixes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Picks one reader's files among all those of a folder. A file that may or may not be data is an error. */
final class DataFiles {
    /** After so many files of one suffix that were something else, no more of them are opened. */
    static final int MOST_LOOKS = 16;

    private static final Set<String> LEFTOVERS = Set.of(
            "bak", "backup", "old", "orig", "copy", "tmp", "temp", "part", "partial", "crdownload", "incomplete");

    private final Reader reader;
    private final Recognizer recognizer;
    private final Optional<StoredFile> firstNamed;
    private final Supplier<String> header;
    private final Multiset<String> misses = HashMultiset.create();

    private DataFiles(List<StoredFile> all, Reader reader, Recognizer recognizer) {
        this.reader = reader;
        this.recognizer = recognizer;
        firstNamed = all.stream()
                .filter(file -> Recognizer.isNamedFor(file, reader) && file.size() > 0)
                .findFirst();
        header = Suppliers.memoize(() -> firstLineOf(firstNamed.orElseThrow()));
    }

    static List<StoredFile> of(Listing folder, Reader reader, Recognizer recognizer) {
        if (reader.extensions().isEmpty()) {
            return folder.files();
        }
        DataFiles picker = new DataFiles(folder.files(), reader, recognizer);
        List<StoredFile> picked = new ArrayList<>();
        for (StoredFile file : folder.files()) {
            picker.take(file).ifPresent(picked::add);
        }
        Optional<StoredFile> derived =
                picked.stream().filter(SideFiles::isDerived).findFirst();
        if (derived.isPresent() && !picked.stream().allMatch(SideFiles::isDerived)) {
            throw new OptionException(derived.get().name() + " is a cached result of `datasets`, which repeats the rows"
                    + " beside it; pick the files with a glob");
        }
        List<StoredFile> data =
                picked.stream().filter(file -> !SideFiles.describesJson(file)).toList();
        return data.isEmpty() ? picked : data;
    }

    /** Without {@code recursive}, the data must lie in one folder and its partitions. */
    static void checkTogether(Listing folder, List<StoredFile> files) {
        List<String> home = homeOf(files.get(0));
        for (StoredFile file : files) {
            if (!homeOf(file).equals(home)) {
                throw new OptionException(folder.name() + " has data in several folders, as in "
                        + files.get(0).name() + " and " + file.name()
                        + "; set recursive=true to read all as one table, recursive=false for the top folder alone,"
                        + " or name one folder");
            }
        }
    }

    private static List<String> homeOf(StoredFile file) {
        List<String> folders = file.folders();
        int end = folders.size();
        while (end > 0 && PartitionNames.isPartition(folders.get(end - 1))) {
            end--;
        }
        return folders.subList(0, end);
    }

    private Optional<StoredFile> take(StoredFile file) {
        if (Recognizer.isNamedFor(file, reader)) {
            return Optional.of(file);
        }
        String suffix = Recognizer.suffixOf(file);
        if (SideFiles.isNote(file)
                || SideFiles.describesOtherFormat(file)
                || (!suffix.isEmpty() && misses.count(suffix) >= MOST_LOOKS)) {
            return Optional.empty();
        }
        StoredFile opened = suffix.isEmpty() ? Failures.in(file, file::unpackedByBytes) : file;
        if (isData(opened, suffix)) {
            return Optional.of(opened);
        }
        misses.add(suffix);
        return Optional.empty();
    }

    private boolean isData(StoredFile file, String suffix) {
        Reader.Recognition recognition = recognizer.ask(reader, file);
        if (recognition == Reader.Recognition.NO) {
            return false;
        }
        String name = Compression.plainName(file.entry().name());
        boolean hasExtensionInside = reader.recognizesName(name.replaceFirst("(~|\\.[^.]*)$", ""));
        boolean isSure = recognition == Reader.Recognition.YES || hasHeaderOfOthers(file);
        if (hasExtensionInside || (isSure && LEFTOVERS.contains(suffix))) {
            throw unclear(file, "is named like a copy or an unfinished download");
        }
        if (isSure) {
            return true;
        }
        if (Suffixes.isData(suffix)
                || recognizer.byName(file).isPresent()
                || !recognizer.byContent(file).equals(Optional.of(reader.name()))) {
            return false;
        }
        if (!suffix.isEmpty()) {
            if (SideFiles.looksLikeTable(file)) {
                throw unclear(file, "its name does not say so");
            }
            return false;
        }
        // Engines number their parts. Any other text could as well be a note.
        if (firstNamed.isPresent() && CharMatcher.inRange('0', '9').matchesNoneOf(name)) {
            throw unclear(
                    file,
                    "has no suffix, and starts otherwise than "
                            + firstNamed.get().name());
        }
        return true;
    }

    private boolean hasHeaderOfOthers(StoredFile file) {
        return firstNamed.isPresent() && firstLineOf(file).equals(header.get());
    }

    private static String firstLineOf(StoredFile file) {
        return SideFiles.firstLinesOf(file).stream().findFirst().orElse("");
    }

    private OptionException unclear(StoredFile file, String doubt) {
        return new OptionException(file.name() + " could be " + reader.name() + " data, but " + doubt
                + "; end its name in " + reader.extensions().get(0)
                + " to read it, or else move it away or pick the files with a glob");
    }
}
