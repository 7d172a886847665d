package io.sluice.internal.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.StorageException;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Storage;
import io.sluice.spi.SummaryReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Fails the read of a folder that lacks a shard which its sidecar, or any tool's {@code _metadata}, lists. */
final class ListedShards {
    private static final Pattern PARTITIONS = Pattern.compile("(/[^/=]+=[^/]*)+$");
    private static final long ANY_SIZE = -1;

    private final Storage storage;
    private final Limits limits;
    private final Optional<SummaryReader> summaries;

    /** The folder that is read, with a final slash. */
    private final String input;

    private final Map<String, Long> sizeByLocation = new HashMap<>();

    private ListedShards(Request request, Storage storage, Storage.Entry folder) {
        this.storage = storage;
        limits = request.limits();
        summaries = request.reader().summaries(request);
        input = folder.child("");
        for (Input file : request.files()) {
            if (file.location().startsWith(input)) {
                sizeByLocation.put(file.location(), file.size());
            }
        }
    }

    static void check(Request request) {
        try {
            checkFolders(request);
        } catch (IOException e) {
            throw new StorageException(request.describe(), e);
        }
    }

    private static void checkFolders(Request request) throws IOException {
        Set<String> named = new TreeSet<>(request.inputs());
        request.files().forEach(file -> named.remove(file.name()));
        for (String input : named) {
            Storage storage = request.storage(input);
            Optional<Storage.Entry> folder =
                    storage.canList() ? storage.stat(input).filter(Storage.Entry::isFolder) : Optional.empty();
            if (folder.isPresent()) {
                new ListedShards(request, storage, folder.get()).check();
            }
        }
    }

    private void check() throws IOException {
        Set<String> folders = new TreeSet<>();
        sizeByLocation.keySet().forEach(file -> folders.add(file.substring(0, file.lastIndexOf('/'))));
        Set<String> outputs = new TreeSet<>();
        folders.forEach(folder -> outputs.add(PARTITIONS.matcher(folder).replaceFirst("")));
        for (String output : outputs) {
            Optional<Storage.Entry> sidecar = find(output + Manifest.SIDECAR);
            if (sidecar.isEmpty() || !compare(output, sidecar.get(), this::inSidecar)) {
                Optional<Storage.Entry> summary =
                        summaries.isEmpty() ? Optional.empty() : find(output + "/" + Manifest.SUMMARY_FILE);
                if (summary.isPresent()) {
                    boolean unused = compare(output, summary.get(), this::inSummary);
                }
            }
        }
    }

    private Optional<Storage.Entry> find(String location) throws IOException {
        try {
            return storage.stat(location).filter(entry -> !entry.isFolder());
        } catch (IOException | SluiceException e) {
            if (location.startsWith(input)) {
                throw e;
            }
            // The user may have no right to anything but the input.
            return Optional.empty();
        }
    }

    /** The sizes of the shards by their paths; none if the file is something else. */
    private interface Parser {
        Map<String, Long> parse(RandomAccess file) throws IOException;
    }

    private Map<String, Long> inSidecar(RandomAccess file) throws IOException {
        Map<String, Long> sizes = new LinkedHashMap<>();
        if (Manifest.isSidecar(file.read(0, (int) Math.min(file.size(), Manifest.TELLING_BYTES)))) {
            addListed(new String(file.read(0, limits.checkCell(file.size(), "the sidecar")), UTF_8), sizes);
        }
        return sizes;
    }

    private static void addListed(String yaml, Map<String, Long> sizes) {
        Manifest.entriesIn(yaml).orElse(List.of()).forEach(shard -> sizes.put(shard.path(), shard.bytes()));
    }

    private Map<String, Long> inSummary(RandomAccess file) throws IOException {
        Map<String, Long> sizes = new LinkedHashMap<>();
        SummaryReader.Contents contents = summaries.orElseThrow().read(file);
        contents.manifest().ifPresent(yaml -> addListed(yaml, sizes));
        contents.paths().forEach(path -> sizes.put(path, ANY_SIZE));
        return sizes;
    }

    /** Returns whether the file listed any shard. */
    private boolean compare(String output, Storage.Entry list, Parser parser) throws IOException {
        Map<String, Long> listed;
        try (RandomAccess file = storage.open(list)) {
            listed = parser.parse(file);
        } catch (DataException e) {
            throw e.at(Messages.location(list.location()));
        }
        listed.forEach((path, size) -> {
            // Some tools list whole paths, of where the folder once was.
            String location = output + "/" + path;
            Long found = sizeByLocation.get(location);
            boolean isRead = location.startsWith(input) && !path.startsWith("/") && !path.contains("://");
            if (isRead && (found == null || (size != ANY_SIZE && !size.equals(found)))) {
                throw new DataException(
                                (found == null ? "it is missing, but " : "it has another size than it had when ")
                                        + Messages.location(list.location())
                                        + (found == null ? " lists it" : " was written")
                                        + "; fetch it again, or remove that list to read the files as they are")
                        .at(Messages.location(location));
            }
        });
        return !listed.isEmpty();
    }
}
