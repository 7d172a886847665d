package io.sluice.internal.storage;

import io.sluice.spi.Input;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.NotInlined;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The one {@link Input}: a file on a storage, or bytes that this process holds. */
public final class StoredFile implements Input {
    private static final long serialVersionUID = 1;

    private final Storages storages;
    private final Storage.Entry entry;
    private final String location;
    private final String name;
    private final long size;

    private final List<String> folders;
    private final boolean isPacked;
    private final boolean isHeld;
    private final transient @Nullable HeldBytes held;
    private final transient @Nullable LongConsumer meter;

    StoredFile(Storages storages, Storage.Entry entry, String name, List<String> folders, @Nullable HeldBytes held) {
        this(storages, entry, name, folders, Compression.isNamedIn(entry.location()), held, null);
    }

    private StoredFile(
            Storages storages,
            Storage.Entry entry,
            String name,
            List<String> folders,
            boolean isPacked,
            @Nullable HeldBytes held,
            @Nullable LongConsumer meter) {
        this.storages = storages;
        this.entry = entry;
        location = entry.location();
        this.name = name;
        size = entry.size();
        this.folders = List.copyOf(folders);
        this.isPacked = isPacked;
        this.held = held;
        isHeld = held != null;
        this.meter = meter;
    }

    /** The same file, reporting the stored bytes that are read from it. */
    public StoredFile metered(LongConsumer newMeter) {
        return new StoredFile(storages, entry, name, folders, isPacked, held, newMeter);
    }

    /** The same file, decompressed if its first bytes call for that although its name does not. */
    public StoredFile unpackedByBytes() throws IOException {
        boolean looksPacked = isSeekable() && Compression.startsLikeOne(head(Compression.LONGEST_MAGIC));
        return looksPacked ? new StoredFile(storages, entry, name, folders, true, held, meter) : this;
    }

    public Storage.Entry entry() {
        return entry;
    }

    /** The names of the folders between the input that found this file and the file. */
    public List<String> folders() {
        return folders;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean isSeekable() {
        return size >= 0 && !isPacked;
    }

    @Override
    public InputStream open() throws IOException {
        InputStream stored = size < 0 ? held().open() : new PositionalStream(openRandom(), position -> size);
        return isSeekable() ? stored : Compression.unwrap(stored);
    }

    private HeldBytes held() throws IOException {
        if (held == null) {
            throw new IOException("a pipe, stream or array can be read only by the process that holds it");
        }
        return held;
    }

    @Override
    public RandomAccess openRandom() throws IOException {
        RandomAccess file = isHeld
                ? held().openRandom()
                : NotInlined.call(() -> storages.of(location).open(entry));
        return meter == null ? file : new Metered(file, meter);
    }

    @Override
    public String toString() {
        return name;
    }

    private record Metered(RandomAccess file, LongConsumer meter) implements RandomAccess {
        @Override
        public long size() throws IOException {
            return file.size();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) throws IOException {
            file.read(position, target, offset, length);
            meter.accept(length);
        }

        @Override
        public Promise willRead(List<Range> ranges) {
            return file.willRead(ranges);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
