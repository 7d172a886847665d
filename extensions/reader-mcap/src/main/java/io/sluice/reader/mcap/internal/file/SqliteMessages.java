package io.sluice.reader.mcap.internal.file;

import com.google.common.primitives.ImmutableIntArray;
import io.sluice.DataException;
import io.sluice.reader.mcap.internal.sqlite.Damage;
import io.sluice.reader.mcap.internal.sqlite.Database;
import io.sluice.reader.mcap.internal.sqlite.Page;
import io.sluice.reader.mcap.internal.sqlite.Row;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.Set;

/**
 * Reads some leaves of the table of messages.
 *
 * @param damaged the rows to leave out, each as its page and its cell
 */
record SqliteMessages(Database database, Columns columns, ImmutableIntArray pages, Set<Long> damaged)
        implements Span.Reader {
    /** Their places in a row. */
    record Columns(int topic, int time, int data) {}

    static long placeOf(Page page, int cell) {
        return (long) page.number() << Integer.SIZE | cell;
    }

    static DataException corrupt(Damage damage) {
        return new DataException(
                damage.getMessage() + "; the file is cut or corrupt, and allowTruncated reads what is whole", damage);
    }

    @Override
    public void read(RandomAccess file, Span span, Span.Sink sink) throws IOException {
        try {
            for (int i = 0; i < pages.length(); i++) {
                Page page = database.page(file, pages.get(i));
                for (int cell = 0; cell < page.cellCount(); cell++) {
                    if (damaged.isEmpty() || !damaged.contains(placeOf(page, cell))) {
                        offer(page.row(cell), sink);
                    }
                }
            }
        } catch (Damage e) {
            throw corrupt(e);
        }
    }

    private void offer(Row row, Span.Sink sink) throws IOException {
        int channel = (int) row.integer(columns.topic());
        long time = row.integer(columns.time());
        if (sink.wants(channel, time)) {
            sink.add(channel, time, row.bytes(columns.data()));
        }
    }
}
