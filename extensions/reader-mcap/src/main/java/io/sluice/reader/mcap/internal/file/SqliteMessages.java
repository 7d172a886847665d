package io.sluice.reader.mcap.internal.file;

import com.google.common.primitives.ImmutableIntArray;
import io.sluice.DataException;
import io.sluice.reader.mcap.internal.sqlite.Damage;
import io.sluice.reader.mcap.internal.sqlite.Database;
import io.sluice.reader.mcap.internal.sqlite.Page;
import io.sluice.reader.mcap.internal.sqlite.Row;
import io.sluice.spi.RandomAccess;
import java.io.IOException;

/**
 * Reads some rows of the table of messages.
 *
 * @param cells three numbers for each run of them: its page, its first cell, and the cell after its last
 */
record SqliteMessages(Database database, Columns columns, ImmutableIntArray cells) implements Span.Reader {
    /** Their places in a row. */
    record Columns(int topic, int time, int data) {}

    static DataException corrupt(Damage damage) {
        return new DataException(
                damage.getMessage() + "; the file is cut or corrupt, and allowTruncated reads what is whole", damage);
    }

    @Override
    public void read(RandomAccess file, Span span, Span.Sink sink) throws IOException {
        try {
            for (int i = 0; i < cells.length(); i += 3) {
                Page page = database.page(file, cells.get(i));
                for (int cell = cells.get(i + 1); cell < cells.get(i + 2); cell++) {
                    offer(page.row(cell), sink);
                }
            }
        } catch (Damage e) {
            throw corrupt(e);
        }
    }

    @Override
    public boolean isScattered() {
        return true;
    }

    private void offer(Row row, Span.Sink sink) throws IOException {
        int channel = (int) row.integer(columns.topic());
        long time = row.integer(columns.time());
        if (sink.wants(channel, time)) {
            sink.add(channel, time, row.bytes(columns.data()));
        }
    }
}
