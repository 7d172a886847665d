package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** A database as its journal says it is: some of its pages are read from there. Neither file is written. */
public final class Overlay implements RandomAccess {
    /**
     * What a journal changes.
     *
     * @param offsets where each page that it replaces lies in it
     * @param pageCount that of the database, or -1 to leave it
     * @param loss says what was written and cannot be read
     */
    record Changes(int pageBytes, Map<Long, Long> offsets, long pageCount, Optional<String> loss) {
        static Changes none(Optional<String> loss) {
            return new Changes(1 << 16, Map.of(), -1, loss);
        }
    }

    private final RandomAccess database;
    private final RandomAccess journal;
    private final Changes changes;
    private final long storedBytes;

    Overlay(RandomAccess database, RandomAccess journal, Changes changes) throws IOException {
        this.database = database;
        this.journal = journal;
        this.changes = changes;
        storedBytes = database.size();
    }

    /** What the journal tells of a write that did not end. */
    public Optional<String> loss() {
        return changes.loss().or(() -> database instanceof Overlay inner ? inner.loss() : Optional.empty());
    }

    @Override
    public long size() {
        long most = storedBytes + (long) changes.offsets().size() * changes.pageBytes();
        long stated = changes.pageCount() < 0 ? storedBytes : changes.pageCount() * changes.pageBytes();
        return Math.min(stated, most);
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        int stored = (int) Math.max(0, Math.min(length, storedBytes - position));
        if (stored > 0) {
            database.read(position, target, offset, stored);
        }
        int pageBytes = changes.pageBytes();
        for (int done = 0; done < length; ) {
            int inPage = (int) ((position + done) % pageBytes);
            int count = Math.min(length - done, pageBytes - inPage);
            Long replaced = changes.offsets().get((position + done) / pageBytes + 1);
            if (replaced != null) {
                journal.read(replaced + inPage, target, offset + done, count);
            } else if (done + count > stored) {
                throw new Damage("byte " + (position + done) + " is neither in the file nor in its journal");
            }
            done += count;
        }
    }

    @Override
    public void close() throws IOException {
        try (journal) {
            database.close();
        }
    }
}
