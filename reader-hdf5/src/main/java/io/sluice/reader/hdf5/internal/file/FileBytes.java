package io.sluice.reader.hdf5.internal.file;

import com.google.common.base.Suppliers;
import io.jhdf.Superblock;
import io.jhdf.checksum.ChecksumUtils;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file by HDF5's addresses. Metadata is read in many small pieces, so it goes through a cache. Thread-safe. */
final class FileBytes {
    private static final int PAGE = 16 << 10;

    private final RandomAccess file;
    private final long base;
    private final long size;
    private final Superblock superblock;
    private final LinkedFiles linked;
    private final int number;
    private final @Nullable Location location;
    private final Supplier<Map<Long, String>> paths = Suppliers.memoize(() -> ObjectPaths.of(this));

    /** @param number its place among the linked files */
    FileBytes(
            RandomAccess file,
            long base,
            Superblock superblock,
            LinkedFiles linked,
            int number,
            @Nullable Location location)
            throws IOException {
        this.file = file;
        this.base = base;
        this.superblock = superblock;
        this.linked = linked;
        this.number = number;
        this.location = location;
        size = file.size() - base;
    }

    Limits limits() {
        return linked.limits();
    }

    LinkedFiles linked() {
        return linked;
    }

    int number() {
        return number;
    }

    @Nullable
    Location location() {
        return location;
    }

    String pathOf(long address) {
        String path = paths.get().get(address);
        if (path == null) {
            throw new DataException("a reference points to an object that has been deleted");
        }
        return path;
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
        byte[] bytes = new byte[limits().checkCell(length, "a chunk")];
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
        return linked.cache().get(new BlockCache.Key(number, kind, address, length), make);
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
