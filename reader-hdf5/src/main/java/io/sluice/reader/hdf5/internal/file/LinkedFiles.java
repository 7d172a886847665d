package io.sluice.reader.hdf5.internal.file;

import com.google.common.io.Closer;
import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An open input, and the files that its external links and virtual datasets have led to. Thread-safe. */
public final class LinkedFiles implements Closeable {
    /** A virtual dataset may have thousands of sources. Those past this many are opened anew for each read. */
    private static final int MOST_OPEN = 64;

    private final RandomAccess input;
    private final Reach reach;
    private final Limits limits;
    private final BlockCache cache = new BlockCache();
    private final Closer closer = Closer.create();
    private final List<FileBytes> files = new ArrayList<>();
    private final Map<String, FileBytes> byIdentity = new HashMap<>();

    /** Takes over the input. */
    public LinkedFiles(RandomAccess input, Reach reach, Limits limits) {
        this.input = closer.register(input);
        this.reach = reach;
        this.limits = limits;
    }

    /** The input's root group, which can be used until this is closed. */
    public synchronized Node root() throws IOException {
        if (files.isEmpty()) {
            files.add(Hdf5File.open(input, this, 0, reach.input()));
        }
        return Node.root(files.get(0));
    }

    Limits limits() {
        return limits;
    }

    BlockCache cache() {
        return cache;
    }

    synchronized FileBytes numbered(int number) {
        return files.get(number);
    }

    /** The file that another names, if it exists. */
    synchronized Optional<FileBytes> find(FileBytes holder, String name) {
        return reach.find(holder.location(), name).map(this::open);
    }

    private FileBytes open(Location place) {
        if (byIdentity.isEmpty()) {
            Optional.ofNullable(reach.input())
                    .flatMap(Location::find)
                    .ifPresent(own -> byIdentity.put(own.entry().identity(), files.get(0)));
        }
        return byIdentity.computeIfAbsent(place.entry().identity(), unused -> {
            RandomAccess bytes = files.size() < MOST_OPEN ? closer.register(place.open()) : new Reopened(place);
            try {
                FileBytes file = Hdf5File.open(bytes, this, files.size(), place);
                files.add(file);
                return file;
            } catch (IOException e) {
                throw new StorageException(place.toString(), e);
            } catch (DataException e) {
                throw e.at(place.toString());
            }
        });
    }

    @Override
    public synchronized void close() throws IOException {
        closer.close();
    }

    private record Reopened(Location place) implements RandomAccess {
        @Override
        public long size() {
            return place.entry().size();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) throws IOException {
            try (RandomAccess file = place.open()) {
                file.read(position, target, offset, length);
            }
        }

        @Override
        public void close() {}
    }
}
