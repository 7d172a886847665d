package io.sluice.reader.hdf5.internal.file;

import io.jhdf.Superblock;
import io.jhdf.checksum.ChecksumUtils;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A file by HDF5's addresses. Metadata is read in many small pieces, so it goes through a cache. Thread-safe. */
final class FileBytes {
    private static final int PAGE = 16 << 10;
    private static final long CACHE_BYTES = 16 << 20;

    private record Key(String kind, long address, long length) {}

    private final RandomAccess file;
    private final long base;
    private final long size;
    private final Superblock superblock;
    private final Limits limits;
    private final Map<Key, byte[]> cache = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long cachedBytes;

    FileBytes(RandomAccess file, long base, Superblock superblock, Limits limits) throws IOException {
        this.file = file;
        this.base = base;
        this.superblock = superblock;
        this.limits = limits;
        size = file.size() - base;
    }

    Limits limits() {
        return limits;
    }

    /** Reads past the cache. */
    void read(long address, byte[] target, int offset, int length) {
        checkInside(address, length);
        try {
            file.read(base + address, target, offset, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads past the cache. */
    byte[] read(long address, long length) {
        checkInside(address, length);
        byte[] bytes = new byte[limits.checkCell(length, "a chunk")];
        read(address, bytes, 0, bytes.length);
        return bytes;
    }

    private void checkInside(long address, long length) {
        if (address < 0 || length < 0 || length > size - address) {
            throw Damage.of(length + " bytes at " + address + " lie outside the file");
        }
    }

    /** Bytes that are made once and kept while they are in use. Nobody may change them. */
    byte[] cached(String kind, long address, long length, Supplier<byte[]> make) {
        Key key = new Key(kind, address, length);
        synchronized (cache) {
            byte[] known = cache.get(key);
            if (known != null) {
                return known;
            }
        }
        byte[] made = make.get();
        synchronized (cache) {
            if (made.length <= CACHE_BYTES / 2 && cache.putIfAbsent(key, made) == null) {
                cachedBytes += weightOf(made);
            }
            for (Iterator<byte[]> oldest = cache.values().iterator(); cachedBytes > CACHE_BYTES; oldest.remove()) {
                cachedBytes -= weightOf(oldest.next());
            }
        }
        return made;
    }

    private static int weightOf(byte[] entry) {
        return entry.length + 128;
    }

    Structure at(long address, long length) {
        checkInside(address, length);
        long page = address / PAGE * PAGE;
        if (address + length > page + 2 * PAGE) {
            return wrap(read(address, length));
        }
        // Each entry spans two pages, so that no small structure straddles entries.
        byte[] pages = cached("page", page, 0, () -> read(page, Math.min(2 * PAGE, size - page)));
        return new Structure(ByteBuffer.wrap(pages, (int) (address - page), (int) length), superblock);
    }

    /** A structure of a length that its own first fields tell, and that is at most this. */
    Structure upTo(long address, long length) {
        return at(address, Math.min(length, Math.max(0, size - address)));
    }

    /** A structure that its checksum follows. */
    Structure checked(long address, long length) {
        return wrap(cached("checked", address, length, () -> {
            Structure stored = at(address, length + Structure.CHECKSUM_BYTES);
            byte[] bytes = stored.bytes(length);
            verify(bytes, (int) stored.u32(), address);
            return bytes;
        }));
    }

    static void verify(byte[] bytes, int checksum, long address) {
        if (ChecksumUtils.checksum(bytes) != checksum) {
            throw Damage.of("the metadata at " + address + " fails its checksum");
        }
    }

    Structure wrap(byte[] bytes) {
        return new Structure(ByteBuffer.wrap(bytes), superblock);
    }

    int addressBytes() {
        return superblock.getSizeOfOffsets();
    }

    int lengthBytes() {
        return superblock.getSizeOfLengths();
    }

    Superblock superblock() {
        return superblock;
    }

    long size() {
        return size;
    }
}
