package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.support.parquet.CompactReader;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.Arrays;
import shaded.sluice.parquet.format.Encoding;

/**
 * What a reader needs of a page's header.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift">PageHeader in parquet.thrift</a>
 */
final class PageHeader {
    /** What follows the header. */
    enum Type {
        DATA,
        DATA_V2,
        DICTIONARY,
        OTHER
    }

    private static final int FIELDS = 9;
    private static final long UNSET = Long.MIN_VALUE;

    final Type type;

    /** The header's own numbers, and those of the struct for its type of page, by their ids in parquet.thrift. */
    private final long[] outer = new long[FIELDS];

    private final long[] inner = new long[FIELDS];

    /** How many data pages of its chunk come before it. Only an encrypted chunk's are counted. */
    final int ordinal;

    PageHeader(CompactReader in, int ordinal) throws IOException {
        this.ordinal = ordinal;
        Arrays.fill(outer, UNSET);
        Arrays.fill(inner, UNSET);
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            int id = CompactReader.idOf(field);
            if (CompactReader.typeOf(field) == CompactReader.STRUCT && id >= 5 && id <= 8) {
                for (int nested = in.nextField(0); nested != 0; nested = in.nextField(nested)) {
                    read(in, nested, inner);
                }
            } else {
                read(in, field, outer);
            }
        }
        type = switch (required(outer, 1)) {
            case 0 -> Type.DATA;
            case 2 -> Type.DICTIONARY;
            case 3 -> Type.DATA_V2;
            default -> Type.OTHER;
        };
    }

    int plainSize() {
        return required(outer, 2);
    }

    int storedSize() {
        return required(outer, 3);
    }

    boolean hasChecksum() {
        return outer[4] != UNSET;
    }

    int checksum() {
        return required(outer, 4);
    }

    /** Its values, nulls included. */
    int entries() {
        return required(inner, 1);
    }

    Encoding encoding() {
        return encodingAt(type == Type.DATA_V2 ? 4 : 2);
    }

    Encoding definitionEncoding() {
        return encodingAt(3);
    }

    Encoding repetitionEncoding() {
        return encodingAt(4);
    }

    /** The bytes of a v2 page's levels, which are never compressed; 0 for other pages. */
    int definitionBytes() {
        return type == Type.DATA_V2 ? required(inner, 5) : 0;
    }

    int repetitionBytes() {
        return type == Type.DATA_V2 ? required(inner, 6) : 0;
    }

    boolean isCompressed() {
        return type != Type.DATA_V2 || inner[7] != 0;
    }

    private Encoding encodingAt(int id) {
        Encoding encoding = Encoding.findByValue(required(inner, id));
        if (encoding == null) {
            throw new DataException("encoding number " + inner[id]
                    + " is not supported; write the file again with plain or dictionary encoding");
        }
        return encoding;
    }

    private static int required(long[] fields, int id) {
        if (fields[id] != (int) fields[id]) {
            throw unreadable();
        }
        return (int) fields[id];
    }

    static DataException unreadable() {
        return Footer.corrupt("a page header cannot be parsed");
    }

    private static void read(CompactReader in, int field, long[] fields) throws IOException {
        int id = CompactReader.idOf(field);
        int type = CompactReader.typeOf(field);
        boolean isKept = id > 0 && id < FIELDS;
        if (isKept && type == CompactReader.I32) {
            fields[id] = in.number();
        } else if (isKept && (type == CompactReader.TRUE || type == CompactReader.FALSE)) {
            fields[id] = type == CompactReader.TRUE ? 1 : 0;
        } else {
            in.skip(field);
        }
    }
}
