package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the pages in a {@code -journal} file, which are what the database had before a write that did not end.
 *
 * <p>See <a href="https://www.sqlite.org/fileformat2.html#the_rollback_journal">SQLite, The Rollback Journal</a>.
 */
final class RollbackJournal {
    private static final long MAGIC = 0xD9D505F920A163D7L;
    private static final int HEADER_BYTES = 28;
    private static final int CHECKSUM_STEP = 200;

    private RollbackJournal() {}

    static Overlay.Changes read(RandomAccess journal) throws IOException {
        ByteBuffer first = headerAt(journal, 0);
        // Zeros mean that the write has ended, or has not touched the database.
        if (first.getLong(0) == 0) {
            return Overlay.Changes.none(Optional.empty());
        }
        Optional<String> loss = Optional.of("the -journal file beside it shows a write that did not end");
        int sectorBytes = first.getInt(20);
        int pageBytes = first.getInt(24);
        if (first.getLong(0) != MAGIC || sectorBytes < HEADER_BYTES || !Database.isPageSize(pageBytes)) {
            return Overlay.Changes.none(loss);
        }
        Map<Long, Long> offsets = new HashMap<>();
        Overlay.Changes changes =
                new Overlay.Changes(pageBytes, offsets, Integer.toUnsignedLong(first.getInt(16)), loss);
        int recordBytes = pageBytes + 2 * Integer.BYTES;
        long at = 0;
        for (ByteBuffer header = first; header.getLong(0) == MAGIC; header = headerAt(journal, at)) {
            at += sectorBytes;
            for (long left = Integer.toUnsignedLong(header.getInt(8)); left > 0; left--) {
                if (at + recordBytes > journal.size()) {
                    return changes;
                }
                ByteBuffer record = ByteBuffer.wrap(journal.read(at, recordBytes));
                if (!isIntact(record, pageBytes, header.getInt(12))) {
                    return changes;
                }
                offsets.putIfAbsent(Integer.toUnsignedLong(record.getInt(0)), at + Integer.BYTES);
                at += recordBytes;
            }
            at += Math.floorMod(-at, sectorBytes);
        }
        return changes;
    }

    private static ByteBuffer headerAt(RandomAccess journal, long position) throws IOException {
        return ByteBuffer.wrap(
                position + HEADER_BYTES > journal.size()
                        ? new byte[HEADER_BYTES]
                        : journal.read(position, HEADER_BYTES));
    }

    private static boolean isIntact(ByteBuffer record, int pageBytes, int nonce) {
        int sum = nonce;
        for (int at = pageBytes - CHECKSUM_STEP; at > 0; at -= CHECKSUM_STEP) {
            sum += Byte.toUnsignedInt(record.get(Integer.BYTES + at));
        }
        return sum == record.getInt(Integer.BYTES + pageBytes);
    }
}
