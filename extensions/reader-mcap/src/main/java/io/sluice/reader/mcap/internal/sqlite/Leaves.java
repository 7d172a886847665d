package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Walks the leaves of a table in the order of their rows. After a {@link Damage}, it goes on with the next page. */
public final class Leaves {
    private final Database database;
    private final RandomAccess file;
    private final ArrayDeque<Long> unread = new ArrayDeque<>();
    private final BitSet seen = new BitSet();
    private long position;

    public Leaves(Database database, RandomAccess file, Table table) {
        this.database = database;
        this.file = file;
        unread.push(table.rootPage());
    }

    /** Where the last page that it read starts. */
    public long position() {
        return position;
    }

    /** Null after the last. */
    public @Nullable Page next() throws IOException {
        while (!unread.isEmpty()) {
            long number = unread.pop();
            database.checkHas(number);
            position = database.offsetOf(number);
            if (seen.get((int) number)) {
                throw new Damage("page " + number + " is in its table twice");
            }
            seen.set((int) number);
            Page page = database.page(file, number);
            if (page.isLeaf()) {
                return page;
            }
            for (int child = page.cellCount(); child >= 0; child--) {
                unread.push(page.child(child));
            }
        }
        return null;
    }
}
