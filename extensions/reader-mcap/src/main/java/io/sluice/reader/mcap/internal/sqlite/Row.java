package io.sluice.reader.mcap.internal.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A row of a table. What spills out of its page is read only when it is asked for.
 *
 * <p>See <a href="https://www.sqlite.org/fileformat2.html#record_format">SQLite, Record Format</a> and <a href="https://www.sqlite.org/fileformat2.html#cell_payload_overflow_pages">Cell Payload Overflow Pages</a>.
 */
public final class Row {
    private static final int NULL = 0;
    private static final int LAST_INTEGER = 6;
    private static final int ZERO = 8;
    private static final int ONE = 9;
    private static final int FIRST_BLOB = 12;
    private static final int[] FIXED_BYTES = {0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};

    /** A chain's pages mostly follow each other, so this much is read in the hope that they do. */
    private static final int RUN_BYTES = 256 << 10;

    private final Page page;
    private final long size;
    private final long id;
    private final int start;
    private final int localBytes;
    private final int typesStart;
    private final int typesEnd;
    private int at;

    /** Where the column that was last found starts in the payload. */
    private long offset;

    Row(Page page, int cell) {
        this.page = page;
        at = cell;
        size = varint();
        id = varint();
        start = at;
        int usable = page.database.usableBytes();
        if (size < 1 || size > page.database.offsetOf(page.database.pageCount() + 1L)) {
            throw damage();
        }
        int most = usable - 35;
        int least = (usable - 12) * 32 / 255 - 23;
        int even = (int) (least + (size - least) % (usable - Integer.BYTES));
        localBytes = size <= most ? (int) size : even <= most ? even : least;
        long headerBytes = varint();
        if (start + localBytes + (size > most ? Integer.BYTES : 0) > usable
                || headerBytes < 1
                || headerBytes > localBytes) {
            throw damage();
        }
        typesStart = at;
        typesEnd = start + (int) headerBytes;
    }

    private Damage damage() {
        return new Damage("page " + page.number() + " has a row that is not valid");
    }

    private long varint() {
        byte[] bytes = page.bytes.array();
        long value = 0;
        for (int count = 1; at < bytes.length; count++) {
            byte next = bytes[at++];
            if (count == 9) {
                return value << 8 | (next & 0xFF);
            }
            value = value << 7 | (next & 0x7F);
            if (next >= 0) {
                return value;
            }
        }
        throw damage();
    }

    public long id() {
        return id;
    }

    /** That of all its values, in bytes. */
    public long size() {
        return size;
    }

    private static long lengthOf(long type) {
        return type < FIRST_BLOB ? FIXED_BYTES[(int) type] : (type - FIRST_BLOB) / 2;
    }

    /** Finds a column, and gives its serial type. One that was added to the table after this row is null. */
    private long find(int column) {
        at = typesStart;
        offset = (long) typesEnd - start;
        for (int i = 0; at < typesEnd; i++) {
            long type = varint();
            if (type < 0 || lengthOf(type) > size - offset) {
                throw damage();
            }
            if (i == column) {
                return type;
            }
            offset += lengthOf(type);
        }
        return NULL;
    }

    /** An {@code INTEGER PRIMARY KEY} is stored as null, and stands for the row's id. */
    public long key(int column) throws IOException {
        return find(column) == NULL ? id : integer(column);
    }

    public long integer(int column) throws IOException {
        long type = find(column);
        if (type == ZERO || type == ONE) {
            return type - ZERO;
        }
        if (type == NULL || type > LAST_INTEGER) {
            throw damage();
        }
        byte[] bytes = payload((int) lengthOf(type));
        long value = bytes[0];
        for (int i = 1; i < bytes.length; i++) {
            value = value << 8 | (bytes[i] & 0xFF);
        }
        return value;
    }

    public boolean hasBytes(int column) {
        return find(column) >= FIRST_BLOB;
    }

    /** A blob or text. Null has no bytes. */
    public byte[] bytes(int column) throws IOException {
        long type = find(column);
        if (type != NULL && type < FIRST_BLOB) {
            throw damage();
        }
        return payload(page.database.limits().checkCell(lengthOf(type), "a value"));
    }

    /** Follows the pages that it spills into. */
    public void checkWhole() throws IOException {
        if (size > localBytes) {
            copyOverflow(new byte[0], size);
        }
    }

    public String text(int column) throws IOException {
        return new String(bytes(column), UTF_8);
    }

    private byte[] payload(int length) throws IOException {
        byte[] value = new byte[length];
        copy(page.bytes.array(), start, 0, localBytes, value);
        if (offset + length > localBytes && length > 0) {
            copyOverflow(value, offset + length);
        }
        return value;
    }

    /** Copies what a part of the payload has of the value. */
    private void copy(byte[] source, int from, long partOffset, int partBytes, byte[] value) {
        long first = Math.max(offset, partOffset);
        long end = Math.min(offset + value.length, partOffset + partBytes);
        if (first < end) {
            System.arraycopy(
                    source, from + (int) (first - partOffset), value, (int) (first - offset), (int) (end - first));
        }
    }

    private void copyOverflow(byte[] value, long end) throws IOException {
        Database database = page.database;
        int pageBytes = database.pageBytes();
        int each = database.usableBytes() - Integer.BYTES;
        long left = (end - localBytes + each - 1) / each;
        byte[] run = new byte[(int) Math.min(left * pageBytes, RUN_BYTES)];
        long next = Integer.toUnsignedLong(page.bytes.getInt(start + localBytes));
        long done = localBytes;
        while (left > 0) {
            database.checkHas(next);
            long first = next;
            int count = (int) Math.min(Math.min(left, run.length / pageBytes), database.pageCount() - first + 1);
            page.file.read(database.offsetOf(first), run, 0, count * pageBytes);
            for (; left > 0 && next >= first && next < first + count; left--) {
                int from = (int) (next - first) * pageBytes;
                copy(run, from + Integer.BYTES, done, each, value);
                done += each;
                next = Integer.toUnsignedLong(ByteBuffer.wrap(run).getInt(from));
            }
        }
        if (done >= size && next != 0) {
            throw damage();
        }
    }
}
