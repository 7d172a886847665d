package io.sluice.reader.zarr.internal.store;

import io.sluice.DataException;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import shaded.sluice.commons.compress.archivers.zip.ZipArchiveEntry;
import shaded.sluice.commons.compress.archivers.zip.ZipFile;

/** Reads the list of members at the end of a zip archive. */
final class ZipDirectory {
    /** Where a member lies, and how it is stored. */
    record Member(long header, long storedSize, long size, long crc, int method, boolean isEncrypted)
            implements Serializable {}

    private ZipDirectory() {}

    /** The members by name. Of two with one name the later counts, since that is how zarr overwrites a key. */
    static SortedMap<String, Member> read(RandomAccess file) throws IOException {
        SortedMap<String, Member> members = new TreeMap<>();
        ReadChannel channel = new ReadChannel(file);
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(channel)
                .setIgnoreLocalFileHeader(true)
                .get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                if (!entry.isDirectory() && !entry.getName().startsWith("__MACOSX/")) {
                    members.put(
                            entry.getName(),
                            new Member(
                                    entry.getLocalHeaderOffset(),
                                    entry.getCompressedSize(),
                                    entry.getSize(),
                                    entry.getCrc(),
                                    entry.getMethod(),
                                    entry.getGeneralPurposeBit().usesEncryption()));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            channel.rethrowFailure();
            throw new DataException("it is not a whole zip archive; copy it again, or name the store's folder", e);
        }
        channel.rethrowFailure();
        return members;
    }
}
