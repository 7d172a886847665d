package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.spi.RandomAccess;
import java.nio.ByteBuffer;

/**
 * A page of a table's b-tree. It can be used while its file is open.
 *
 * <p>See <a href="https://www.sqlite.org/fileformat2.html#b_tree_pages">SQLite, B-tree Pages</a>.
 */
public final class Page {
    private static final int INTERIOR = 5;
    private static final int LEAF = 13;

    final Database database;
    final RandomAccess file;
    final ByteBuffer bytes;
    private final int number;
    private final int header;
    private final int pointers;

    Page(Database database, RandomAccess file, int number, byte[] bytes) {
        this.database = database;
        this.file = file;
        this.number = number;
        this.bytes = ByteBuffer.wrap(bytes);
        header = number == 1 ? Database.HEADER_BYTES : 0;
        pointers = header + (isLeaf() ? 8 : 12);
        if ((!isLeaf() && bytes[header] != INTERIOR) || pointers + Short.BYTES * cellCount() > database.usableBytes()) {
            throw new Damage("page " + number + " is not one of a table");
        }
    }

    public int number() {
        return number;
    }

    public boolean isLeaf() {
        return bytes.get(header) == LEAF;
    }

    public int cellCount() {
        return bytes.getChar(header + 3);
    }

    private int startOf(int cell) {
        int start = bytes.getChar(pointers + Short.BYTES * cell);
        if (start < pointers + Short.BYTES * cellCount() || start > database.usableBytes() - Integer.BYTES) {
            throw new Damage("page " + number + " has a cell outside itself");
        }
        return start;
    }

    /** An interior page has one more child than it has cells. */
    long child(int index) {
        return Integer.toUnsignedLong(bytes.getInt(index == cellCount() ? header + 8 : startOf(index)));
    }

    /** A cell of a leaf. */
    public Row row(int cell) {
        return new Row(this, startOf(cell));
    }
}
