package io.sluice.reader.mcap.internal.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * An SQLite file, of which it reads the rows of tables. It holds no open file.
 *
 * <p>See <a href="https://www.sqlite.org/fileformat2.html#the_database_header">SQLite, The Database Header</a>.
 *
 * @param usableBytes those of a page, less what is reserved at its end
 * @param pageCount the whole pages in the file
 * @param isWhole whether the file has the size that its header states
 */
public record Database(int pageBytes, int usableBytes, int pageCount, boolean isWhole, Limits limits) {
    static final int HEADER_BYTES = 100;
    private static final String MAGIC = "SQLite format 3\0";
    private static final int LEAST_USABLE_BYTES = 480;
    private static final int MOST_PAGE_BYTES = 1 << 16;
    private static final Table SCHEMA =
            new Table("sqlite_schema", 1, List.of("type", "name", "tbl_name", "rootpage", "sql"));

    public static boolean isSignedIn(byte[] head) {
        return new String(head, 0, Math.min(head.length, MAGIC.length()), ISO_8859_1).equals(MAGIC);
    }

    static boolean isPageSize(int bytes) {
        return bytes >= 512 && bytes <= MOST_PAGE_BYTES && Integer.bitCount(bytes) == 1;
    }

    public static Database of(RandomAccess file, Limits limits) throws IOException {
        long size = file.size();
        if (size < HEADER_BYTES) {
            throw new DataException("it ends at byte " + size + ", inside its header; copy it again");
        }
        ByteBuffer header = ByteBuffer.wrap(file.read(0, HEADER_BYTES));
        int pageBytes = header.getChar(16) == 1 ? MOST_PAGE_BYTES : header.getChar(16);
        int usableBytes = pageBytes - Byte.toUnsignedInt(header.get(20));
        if (!isPageSize(pageBytes) || usableBytes < LEAST_USABLE_BYTES || size / pageBytes >= Integer.MAX_VALUE) {
            throw new DataException(
                    "byte 16: the size of its pages is not valid; the file is corrupt, so copy it again");
        }
        if (header.getInt(56) > 1) {
            throw new DataException("its text is UTF-16, which no bag's is; dump it into a database in UTF-8");
        }
        // The stated size counts only if the last writer kept it up.
        long stated =
                header.getInt(24) == header.getInt(92) ? Integer.toUnsignedLong(header.getInt(28)) * pageBytes : 0;
        boolean isWhole = stated == 0
                ? size % pageBytes == 0
                : size == stated || (size > stated && endsInZeros(file, (int) Math.min(pageBytes, size - stated)));
        return new Database(pageBytes, usableBytes, (int) (size / pageBytes), isWhole, limits);
    }

    /** Room that was set aside is zeros. Anything else past the stated size is of a write that did not end. */
    private static boolean endsInZeros(RandomAccess file, int length) throws IOException {
        return Arrays.equals(file.read(file.size() - length, length), new byte[length]);
    }

    /** The tables by their names, in lower case. */
    public Map<String, Table> tables(RandomAccess file) throws IOException {
        Map<String, Table> tables = new HashMap<>();
        for (Row row : rowsOf(SCHEMA, file)) {
            if (row.text(0).equals("table")) {
                String name = row.text(1).toLowerCase(Locale.ROOT);
                tables.put(name, Table.of(name, row.integer(3), row.text(4)));
            }
        }
        return tables;
    }

    /** All the rows of a small table. */
    public List<Row> rowsOf(Table table, RandomAccess file) throws IOException {
        List<Row> rows = new ArrayList<>();
        long bytes = 0;
        Leaves leaves = new Leaves(this, file, table);
        for (Page leaf = leaves.next(); leaf != null; leaf = leaves.next()) {
            for (int cell = 0; cell < leaf.cellCount(); cell++) {
                Row row = leaf.row(cell);
                bytes += row.size();
                limits.checkCell(bytes, "the table " + Messages.quote(table.name()));
                rows.add(row);
            }
        }
        return rows;
    }

    public long offsetOf(long page) {
        return (page - 1) * pageBytes;
    }

    void checkHas(long page) {
        if (page < 1 || page > pageCount) {
            throw new Damage("it needs page " + page + " of " + pageCount);
        }
    }

    /** A page of a table's b-tree. */
    public Page page(RandomAccess file, long number) throws IOException {
        checkHas(number);
        return new Page(this, file, (int) number, file.read(offsetOf(number), pageBytes));
    }
}
