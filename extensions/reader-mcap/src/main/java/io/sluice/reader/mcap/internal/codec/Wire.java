package io.sluice.reader.mcap.internal.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;
import java.util.HexFormat;
import java.util.stream.IntStream;

/**
 * The bytes of one ROS message: plain CDR, or the packed layout of ROS 1.
 *
 * <p>See <a href="https://www.omg.org/spec/DDS-XTypes/1.3/PDF">DDS-XTypes 1.3, 7.4.1, Extended CDR Representation</a> and <a href="https://wiki.ros.org/msg">ROS 1, msg</a>.
 */
final class Wire {
    private static final int CDR_HEADER_BYTES = 4;
    private static final int MOST_PADDING = 3;

    final byte[] bytes;
    final boolean isCdr;
    final boolean isBigEndian;
    private int at;

    Wire(byte[] bytes, boolean isCdr) {
        this.bytes = bytes;
        this.isCdr = isCdr;
        if (isCdr) {
            take(CDR_HEADER_BYTES, 1);
            if (bytes[0] != 0 || (bytes[1] & 0xFE) != 0) {
                throw new DataException(
                        "the CDR representation 0x" + HexFormat.of().formatHex(bytes, 0, 2)
                                + " is not supported, only plain CDR is; leave the topic out of fields");
            }
        }
        isBigEndian = isCdr && bytes[1] == 0;
    }

    static DataException misfit(String how) {
        return new DataException("a message does not fit its schema: " + how + "; leave the topic out of fields");
    }

    /** Steps over some values, and returns where they start. CDR aligns them to their width, counted after its header. */
    @CanIgnoreReturnValue
    int take(int count, int width) {
        int start = isCdr && count > 0 ? at + ((CDR_HEADER_BYTES - at) & (width - 1)) : at;
        if ((long) count * width > bytes.length - start) {
            throw misfit("it ends after " + bytes.length + " bytes");
        }
        at = start + count * width;
        return start;
    }

    /** The length of a string or sequence. */
    int count() {
        int stored = LittleEndian.getInt(bytes, take(1, Integer.BYTES));
        int count = isBigEndian ? Integer.reverseBytes(stored) : stored;
        if (count < 0 || count > bytes.length - at) {
            throw misfit("it states a length of " + Integer.toUnsignedString(count));
        }
        return count;
    }

    void skip(Type type, int count) {
        if (type.kind().isNumber() || type.kind() == Kind.BOOLEAN) {
            take(count, Math.max(1, type.byteWidth()));
        } else if (type.equals(Codec.EMPTY)) {
            // ROS 2 gives a message without fields one byte.
            take(isCdr ? count : 0, 1);
        } else {
            for (int i = 0; i < count; i++) {
                switch (type.kind()) {
                    case STRUCT -> type.fields().forEach(field -> skip(field.type(), 1));
                    case LIST -> skip(type.element().type(), count());
                    case FIXED_LIST -> skip(type.element().type(), type.length());
                    default -> take(count(), 1);
                }
            }
        }
    }

    /** Some CDR writers leave padding, or the zeros of a buffer that was too large. */
    void checkEnd() {
        boolean isPadding = isCdr
                && (bytes.length - at <= MOST_PADDING
                        || IntStream.range(at, bytes.length).allMatch(i -> bytes[i] == 0));
        if (at < bytes.length && !isPadding) {
            throw misfit((bytes.length - at) + " bytes are left over");
        }
    }
}
