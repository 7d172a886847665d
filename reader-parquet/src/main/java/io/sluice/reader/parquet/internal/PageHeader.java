package io.sluice.reader.parquet.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * What a reader needs of a page's header. There is one for every few thousand values, and the generated Thrift code
 * costs more to warm up than a whole scan has to spare, so this reads the compact protocol itself.
 */
final class PageHeader {
    /** What follows the header. */
    enum Sort {
        DATA,
        DATA_V2,
        DICTIONARY,
        OTHER
    }

    /** The bytes after the header's start. */
    interface Bytes {
        byte next() throws IOException;

        void skip(long count);
    }

    // The types of Thrift's compact protocol.
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int STRUCT = 12;

    private static final int DEEPEST = 16;
    private static final int FIELDS = 9;
    private static final long UNSET = Long.MIN_VALUE;

    final Sort sort;

    /** The header's own numbers, and those of the struct for its sort of page, by their ids in parquet.thrift. */
    private final long[] outer = new long[FIELDS];

    private final long[] inner = new long[FIELDS];

    PageHeader(Bytes bytes) throws IOException {
        Arrays.fill(outer, UNSET);
        Arrays.fill(inner, UNSET);
        readStruct(bytes, outer, 0);
        sort = switch (required(outer, 1)) {
            case 0 -> Sort.DATA;
            case 2 -> Sort.DICTIONARY;
            case 3 -> Sort.DATA_V2;
            default -> Sort.OTHER;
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
        return encodingAt(sort == Sort.DATA_V2 ? 4 : 2);
    }

    Encoding definitionEncoding() {
        return encodingAt(3);
    }

    Encoding repetitionEncoding() {
        return encodingAt(4);
    }

    /** The bytes of a v2 page's levels, which are never compressed; 0 for other pages. */
    int definitionBytes() {
        return sort == Sort.DATA_V2 ? required(inner, 5) : 0;
    }

    int repetitionBytes() {
        return sort == Sort.DATA_V2 ? required(inner, 6) : 0;
    }

    boolean isCompressed() {
        return sort != Sort.DATA_V2 || inner[7] != 0;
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

    private static DataException unreadable() {
        return Footer.corrupt("a page header cannot be parsed");
    }

    private void readStruct(Bytes bytes, long @Nullable [] fields, int depth) throws IOException {
        long id = 0;
        for (int tag = bytes.next() & 0xFF; tag != 0; tag = bytes.next() & 0xFF) {
            id = tag >>> 4 == 0 ? zigzag(bytes) : id + (tag >>> 4);
            int type = tag & 0xF;
            if (type == STRUCT && depth == 0 && id >= 5 && id <= 8) {
                readStruct(bytes, inner, 1);
            } else if (fields != null && id > 0 && id < FIELDS && (type == I32 || type == TRUE || type == FALSE)) {
                fields[(int) id] = type == I32 ? zigzag(bytes) : type == TRUE ? 1 : 0;
            } else {
                skip(bytes, type, depth + 1);
            }
        }
    }

    private void skip(Bytes bytes, int type, int depth) throws IOException {
        switch (depth > DEEPEST ? 0 : type) {
            case TRUE, FALSE -> {}
            case BYTE -> bytes.skip(1);
            case I16, I32, I64 -> varint(bytes);
            case DOUBLE -> bytes.skip(Double.BYTES);
            case BINARY -> bytes.skip(varint(bytes) & Integer.MAX_VALUE);
            case STRUCT -> readStruct(bytes, null, depth);
            case LIST, SET -> {
                int tag = bytes.next() & 0xFF;
                for (long left = tag >>> 4 == 0xF ? varint(bytes) : tag >>> 4; left > 0; left--) {
                    skip(bytes, (tag & 0xF) <= FALSE ? BYTE : tag & 0xF, depth + 1);
                }
            }
            default -> throw unreadable();
        }
    }

    @CanIgnoreReturnValue
    private static long varint(Bytes bytes) throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes.next();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw unreadable();
    }

    private static long zigzag(Bytes bytes) throws IOException {
        long value = varint(bytes);
        return (value >>> 1) ^ -(value & 1);
    }
}
