package io.sluice.internal.datasets.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.internal.datasets.FolderColumns;
import io.sluice.internal.datasets.SideFiles;
import io.sluice.internal.spi.KnownModules;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.Listing;
import io.sluice.internal.storage.Pipes;
import io.sluice.internal.storage.Storages;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.PartitionNames;
import io.sluice.support.bytes.Suffixes;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shards that a folder holds before more are added. */
final class OldFolder {
    private static final Pattern NUMBERED = Pattern.compile("[^-]+-(\\d{5})(?!\\d).*");

    /** By their names in a {@link Staging}, in order. */
    final SortedMap<String, StoredFile> shards = new TreeMap<>();

    private final Storage storage;
    private final String location;

    /** Lists a folder, which need not exist. Its location has no final slash. */
    OldFolder(Storages storages, String location, EncodingWriter writer) {
        this.location = location;
        Listing listing =
                new Listing(location + "/", storages, new Pipes(), /* entersAll= */ true, /* refusesTables= */ true);
        storage = listing.storage();
        List<String> endings = Stream.concat(writer.extensions().stream(), writer.toleratedExtensions().stream())
                .toList();
        for (StoredFile file : listing.folder().isPresent() ? listing.files() : List.<StoredFile>of()) {
            String name = Compression.plainName(file.entry().name()).toLowerCase(Locale.ROOT);
            if (SideFiles.describesOtherFormat(file)) {
                continue;
            }
            if (endings.stream().anyMatch(name::endsWith)) {
                shards.put(
                        file.folders().stream().map(folder -> "/" + folder).collect(joining()) + "/"
                                + file.entry().name(),
                        file);
            } else if (KnownModules.readerFor(name).isPresent() || Suffixes.isData(Suffixes.of(name))) {
                throw new OptionException("cannot append " + writer.formatName() + " beside " + file.name()
                        + "; name that format with --to, or choose another folder");
            }
        }
    }

    boolean isEmpty() {
        return shards.isEmpty();
    }

    /** A shard that tells the columns: the latest that is not empty. */
    Optional<StoredFile> model() {
        return shards.values().stream().filter(file -> file.size() > 0).reduce((earlier, later) -> later);
    }

    /** The columns that its folders stand for. */
    List<String> partitionColumns() {
        List<String> keys = null;
        for (StoredFile file : shards.values()) {
            List<String> own = FolderColumns.keysOf(file);
            if (keys != null && !keys.equals(own)) {
                throw new DataException(
                        file.name() + " is partitioned otherwise than the shards before it; write the folder anew");
            }
            keys = own;
        }
        return requireNonNullElse(keys, List.of());
    }

    /** A shard in a folder that is no partition, such as a split's. */
    Optional<StoredFile> inPlainFolder() {
        return shards.values().stream()
                .filter(file -> !file.folders().stream().allMatch(PartitionNames::isPartition))
                .findFirst();
    }

    /** The number after the highest in a folder such as {@code /a=1}, or in the top one for the empty text. */
    int nextNumber(String folder) {
        int next = 0;
        for (String name : shards.subMap(folder + "/", folder + "0").keySet()) {
            Matcher numbered = NUMBERED.matcher(name.substring(folder.length() + 1));
            next = numbered.matches() ? Math.max(next, Integer.parseInt(numbered.group(1)) + 1) : next;
        }
        return next;
    }

    boolean has(String name) throws IOException {
        return storage.stat(location + name).filter(entry -> !entry.isFolder()).isPresent();
    }

    /** Opens a file or a companion by its name in a {@link Staging}. */
    RandomAccess open(String name) throws IOException {
        return storage.open(location + name);
    }

    Optional<String> textOf(String name) throws IOException {
        if (!has(name)) {
            return Optional.empty();
        }
        try (RandomAccess file = open(name)) {
            return Optional.of(new String(file.read(0, Limits.DEFAULT.checkCell(file.size(), name)), UTF_8));
        }
    }
}
