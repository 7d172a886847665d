package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the committed pages in a {@code -wal} file, which are newer than the database's own.
 *
 * <p>See <a href="https://www.sqlite.org/fileformat2.html#the_write_ahead_log">SQLite, The Write-Ahead Log</a>.
 */
final class WriteAheadLog {
    private static final int MAGIC = 0x377F0682;
    private static final int HEADER_BYTES = 32;
    private static final int FRAME_HEADER_BYTES = 24;

    private final ByteOrder order;
    private int first;
    private int second;

    private WriteAheadLog(ByteOrder order) {
        this.order = order;
    }

    static Overlay.Changes read(RandomAccess log) throws IOException {
        long size = log.size();
        ByteBuffer header = ByteBuffer.wrap(size < HEADER_BYTES ? new byte[HEADER_BYTES] : log.read(0, HEADER_BYTES));
        int pageBytes = header.getInt(8);
        WriteAheadLog sums =
                new WriteAheadLog(header.getInt(0) == MAGIC ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        sums.add(header, 0, HEADER_BYTES - Long.BYTES);
        if ((header.getInt(0) & ~1) != MAGIC
                || !Database.isPageSize(pageBytes)
                || !sums.match(header, HEADER_BYTES - Long.BYTES)) {
            return Overlay.Changes.none(lossAt(0));
        }
        Map<Long, Long> committed = new HashMap<>();
        Map<Long, Long> pending = new HashMap<>();
        long pageCount = -1;
        long end = HEADER_BYTES;
        boolean isBroken = false;
        ByteBuffer frame = ByteBuffer.allocate(FRAME_HEADER_BYTES + pageBytes);
        for (long at = HEADER_BYTES; at < size && !isBroken; at += frame.capacity()) {
            if (size - at < frame.capacity()) {
                isBroken = true;
                break;
            }
            log.read(at, frame.array(), 0, frame.capacity());
            // A log is written over from its start, so frames with other salts are old, and in the database by now.
            if (frame.getLong(8) != header.getLong(16)) {
                isBroken = hasFrameAfter(log, at, frame.capacity(), header.getLong(16));
                break;
            }
            sums.add(frame, 0, Long.BYTES);
            sums.add(frame, FRAME_HEADER_BYTES, frame.capacity());
            isBroken = !sums.match(frame, 16);
            pending.put(Integer.toUnsignedLong(frame.getInt(0)), at + FRAME_HEADER_BYTES);
            if (!isBroken && frame.getInt(4) != 0) {
                pageCount = Integer.toUnsignedLong(frame.getInt(4));
                committed.putAll(pending);
                pending.clear();
                end = at + frame.capacity();
            }
        }
        return new Overlay.Changes(
                pageBytes, committed, pageCount, isBroken || !pending.isEmpty() ? lossAt(end) : Optional.empty());
    }

    private static boolean hasFrameAfter(RandomAccess log, long position, int frameBytes, long salts)
            throws IOException {
        for (long at = position + frameBytes; at + frameBytes <= log.size(); at += frameBytes) {
            if (ByteBuffer.wrap(log.read(at + 8, Long.BYTES)).getLong() == salts) {
                return true;
            }
        }
        return false;
    }

    private static Optional<String> lossAt(long position) {
        return Optional.of("the -wal file beside it is unfinished or damaged from byte " + position + " on");
    }

    private void add(ByteBuffer bytes, int from, int to) {
        ByteBuffer words = bytes.duplicate().order(order);
        for (int at = from; at < to; at += Long.BYTES) {
            first += words.getInt(at) + second;
            second += words.getInt(at + Integer.BYTES) + first;
        }
    }

    private boolean match(ByteBuffer bytes, int at) {
        return bytes.getInt(at) == first && bytes.getInt(at + Integer.BYTES) == second;
    }
}
