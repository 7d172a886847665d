package io.sluice.support.parquet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import java.io.IOException;

/**
 * Reads Thrift's compact protocol. The generated classes cost more to warm up than a whole scan has to spare.
 *
 * @see <a href="https://github.com/apache/thrift/blob/master/doc/specs/thrift-compact-protocol.md">Thrift Compact protocol encoding</a>
 */
public abstract class CompactReader {
    public static final int TRUE = 1;
    public static final int FALSE = 2;
    public static final int I32 = 5;
    public static final int I64 = 6;
    public static final int BINARY = 8;
    public static final int LIST = 9;
    public static final int STRUCT = 12;

    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int DOUBLE = 7;
    private static final int SET = 10;
    private static final int TYPE_BITS = 4;
    private static final int TYPE_MASK = 0xF;
    private static final int DEEPEST = 16;

    protected abstract byte nextByte() throws IOException;

    protected abstract void skipBytes(long count);

    protected abstract DataException unreadable();

    /** A field's id and type as one number. */
    public static int field(int id, int type) {
        return id << TYPE_BITS | type;
    }

    public static int idOf(int field) {
        return field >> TYPE_BITS;
    }

    public static int typeOf(int field) {
        return field & TYPE_MASK;
    }

    /** The field after another, or the first for 0. At the end of the struct it is 0. */
    public final int nextField(int previous) throws IOException {
        int tag = nextByte() & 0xFF;
        if (tag > TYPE_MASK) {
            return (previous & ~TYPE_MASK) + tag;
        }
        return tag == 0 ? 0 : field((short) number(), tag);
    }

    /** Starts a list of structs, and returns its size. */
    public final long structCount() throws IOException {
        int tag = nextByte() & 0xFF;
        long count = countOf(tag);
        if (count != 0 && typeOf(tag) != STRUCT) {
            throw unreadable();
        }
        return count;
    }

    private long countOf(int listTag) throws IOException {
        return listTag >>> TYPE_BITS == TYPE_MASK ? varint() : listTag >>> TYPE_BITS;
    }

    public final long number() throws IOException {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    @CanIgnoreReturnValue
    public final long varint() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = nextByte();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw unreadable();
    }

    /** Passes over a field's value. */
    public final void skip(int field) throws IOException {
        skip(typeOf(field), 0);
    }

    private void skip(int type, int depth) throws IOException {
        switch (depth > DEEPEST ? 0 : type) {
            case TRUE, FALSE -> {}
            case BYTE -> skipBytes(1);
            case I16, I32, I64 -> varint();
            case DOUBLE -> skipBytes(Double.BYTES);
            case BINARY -> skipBytes(varint() & Integer.MAX_VALUE);
            case STRUCT -> {
                for (int field = nextField(0); field != 0; field = nextField(field)) {
                    skip(typeOf(field), depth + 1);
                }
            }
            case LIST, SET -> {
                int tag = nextByte() & 0xFF;
                for (long left = countOf(tag); left > 0; left--) {
                    skip(typeOf(tag) <= FALSE ? BYTE : typeOf(tag), depth + 1);
                }
            }
            default -> throw unreadable();
        }
    }
}
