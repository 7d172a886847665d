package io.sluice.reader.zarr.internal.store;

import static java.util.stream.Collectors.joining;

import io.sluice.DataException;
import io.sluice.spi.Location;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A store with a file for each key. */
record FolderStore(Location location) implements Store {
    private static final List<String> DOCUMENTS = List.of("zarr.json", ".zarray", ".zattrs", ".zmetadata");

    @Override
    public Optional<Value> find(String key) {
        return location.child(key).find().map(FolderStore::fileOf);
    }

    private static Value fileOf(Location found) {
        if (found.isFolder()) {
            throw new DataException("it is a folder, not a file; check the separator in the array's metadata");
        }
        return new FileValue(found);
    }

    /** Chunks in nested folders are left out, since listing them would cost as much as reading them. */
    @Override
    public String fingerprint(List<String> arrayPaths) {
        Stream<Location> files = arrayPaths.stream()
                .flatMap(path -> canList()
                        ? location.child(path).list().stream().filter(child -> !child.isFolder())
                        : Stream.of("/zarr.json", "/.zarray").map(name -> location.child(path + name)));
        return Stream.concat(DOCUMENTS.stream().map(location::child), files)
                .map(Location::fingerprint)
                .collect(joining());
    }

    @Override
    public boolean canList() {
        return location.canList();
    }

    @Override
    public Collection<String> folders(String prefix) {
        return location.child(prefix).list().stream()
                .filter(Location::isFolder)
                .map(Location::name)
                .toList();
    }

    private record FileValue(Location file) implements Value {
        @Override
        public long size() {
            return file.entry().size();
        }

        @Override
        public byte[] read(long position, int length) {
            return file.read(position, length);
        }
    }
}
