package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** A caller's stream, array or channel as a storage of one file, for a reader that opens its inputs by location. */
record HeldStorage(String name, HeldBytes bytes) implements Storage {
    @Override
    public Optional<Entry> stat(String location) throws IOException {
        return location.equals(name)
                ? Optional.of(new Entry(name, name, bytes.openRandom().size(), false, ""))
                : Optional.empty();
    }

    @Override
    public List<Entry> list(String folder) {
        return List.of();
    }

    @Override
    public RandomAccess open(String location) throws IOException {
        if (!location.equals(name)) {
            throw new NoSuchFileException(location);
        }
        return bytes.openRandom();
    }

    @Override
    public Staging stage(String location, Staging.Terms terms) throws IOException {
        throw new IOException("it is an input");
    }
}
