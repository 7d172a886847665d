package io.sluice.internal.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.sluice.DataException;
import io.sluice.internal.storage.Compression;
import io.sluice.spi.Limits;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Reader;
import io.sluice.spi.Storage;
import io.sluice.spi.SummaryReader;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Holds one input, a file or a folder, to its sidecar, or else to the manifest in its {@code _metadata}. */
public final class ManifestCheck {
    private final Storage storage;
    private final Storage.Entry target;
    private final String shown;
    private final Limits limits;
    private final Reader reader;
    private final Optional<SummaryReader> summaries;

    private ManifestCheck(Request request, Storage storage, Storage.Entry target, String input) {
        this.storage = storage;
        this.target = target;
        limits = request.limits();
        reader = request.reader();
        summaries = reader.summaries(request);
        shown = withoutSlash(input);
    }

    public static void run(Request request, Consumer<String> warnings) throws IOException {
        for (String input : request.inputs()) {
            Storage storage = request.storage(input);
            Optional<Storage.Entry> target =
                    storage.canList() ? storage.stat(input).filter(entry -> entry.size() >= 0) : Optional.empty();
            if (target.isPresent()) {
                new ManifestCheck(request, storage, target.get(), input).run(warnings);
            }
        }
    }

    private static String withoutSlash(String location) {
        return CharMatcher.is('/').trimTrailingFrom(location);
    }

    private void run(Consumer<String> warnings) throws IOException {
        String base = withoutSlash(target.location());
        Optional<Storage.Entry> sidecar = sidecarOf(base);
        String source = shown + (sidecar.isPresent() ? Manifest.SIDECAR : "/" + Manifest.SUMMARY_FILE);
        Optional<List<Manifest.Entry>> entries;
        try {
            Optional<String> yaml = sidecar.isPresent() ? Optional.of(textOf(sidecar.get())) : inSummary(base);
            entries = yaml.flatMap(Manifest::entriesIn);
        } catch (DataException e) {
            throw e.at(Messages.printable(source));
        }
        if (entries.isPresent()) {
            compare(entries.get(), source);
        } else if (sidecar.isPresent()) {
            warnings.accept(source + " is not Sluice's sidecar, so the files were not checked against it");
        }
    }

    private Optional<Storage.Entry> sidecarOf(String base) throws IOException {
        try {
            return storage.stat(base + Manifest.SIDECAR).filter(entry -> !entry.isFolder());
        } catch (AccessDeniedException e) {
            // The user may have no right to anything but the input.
            return Optional.empty();
        }
    }

    private String textOf(Storage.Entry entry) throws IOException {
        try (RandomAccess file = storage.open(entry.location())) {
            return new String(file.read(0, limits.checkCell(file.size(), "the sidecar")), UTF_8);
        }
    }

    private Optional<String> inSummary(String folder) throws IOException {
        String location = folder + "/" + Manifest.SUMMARY_FILE;
        if (summaries.isEmpty()
                || !target.isFolder()
                || storage.stat(location).filter(entry -> !entry.isFolder()).isEmpty()) {
            return Optional.empty();
        }
        try (RandomAccess file = storage.open(location)) {
            return summaries.get().read(file).manifest();
        }
    }

    private void compare(List<Manifest.Entry> listed, String source) throws IOException {
        Map<String, Storage.Entry> found = new TreeMap<>();
        if (target.isFolder()) {
            addFiles(
                    target,
                    "",
                    listed.stream().map(Manifest.Entry::path).collect(Collectors.toSet()),
                    found,
                    new HashSet<>());
        } else {
            // A file may be renamed together with its sidecar.
            found.put(listed.get(0).path(), target);
        }
        for (Manifest.Entry entry : listed) {
            Storage.Entry file = found.remove(entry.path());
            if (file == null) {
                throw mismatch(entry.path(), "it is missing, but " + source + " lists it; fetch it again");
            }
            if (!matches(file, entry)) {
                throw mismatch(
                        entry.path(), "it has changed since " + source + " was written; fetch or write it again");
            }
        }
        if (!found.isEmpty()) {
            throw mismatch(
                    found.keySet().iterator().next(), "it is not listed in " + source + "; move it out of the folder");
        }
    }

    private boolean matches(Storage.Entry file, Manifest.Entry entry) throws IOException {
        try (RandomAccess bytes = storage.open(file.location())) {
            return bytes.size() == entry.bytes()
                    && Manifest.sha256Of(bytes).equals(entry.sha256())
                    && (summaries.isEmpty() || summaries.get().rowsOf(bytes) == entry.rows());
        }
    }

    private void addFiles(
            Storage.Entry folder,
            String prefix,
            Set<String> listed,
            Map<String, Storage.Entry> files,
            Set<String> entered)
            throws IOException {
        for (Storage.Entry child :
                entered.add(folder.identity()) ? storage.list(folder.location()) : List.<Storage.Entry>of()) {
            String name = child.name();
            if (name.startsWith(".") || (name.startsWith("_") && !child.isFolder())) {
                continue;
            }
            if (child.isFolder()) {
                addFiles(child, prefix + name + "/", listed, files, entered);
            } else if (listed.contains(prefix + name) || reader.recognizesName(Compression.plainName(name))) {
                files.put(prefix + name, child);
            }
        }
    }

    private DataException mismatch(String path, String problem) {
        return new DataException(Messages.printable(problem))
                .at(Messages.printable(target.isFolder() ? shown + "/" + path : shown));
    }
}
