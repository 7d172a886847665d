package io.sluice.reader.mcap.internal.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.reader.mcap.internal.codec.Layout.Extensibility;
import io.sluice.support.bytes.LittleEndian;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one ROS message: CDR, XCDR2, or the packed layout of ROS 1.
 *
 * <p>See <a href="https://www.omg.org/spec/DDS-XTypes/1.3/PDF">DDS-XTypes 1.3, 7.4.3, Extended CDR Representation</a> and <a href="https://wiki.ros.org/msg">ROS 1, msg</a>.
 */
final class Wire {
    /** The end of what has no size before it. */
    static final int UNSIZED = -1;

    private static final int CDR_HEADER_BYTES = 4;
    private static final int MOST_PADDING = 3;
    private static final int FIRST_XCDR2 = 6;
    private static final int MEMBER_ID_BITS = 28;

    final byte[] bytes;
    final boolean isCdr;
    final boolean isBigEndian;
    final boolean isXcdr2;
    private final Dialect dialect;

    /** The message's own, which its header tells. */
    private final Extensibility outermost;

    private int at;

    Wire(byte[] bytes, boolean isCdr, Dialect dialect) {
        this.bytes = bytes;
        this.isCdr = isCdr;
        this.dialect = dialect;
        if (isCdr && bytes.length < CDR_HEADER_BYTES) {
            throw tooShort();
        }
        at = isCdr ? CDR_HEADER_BYTES : 0;
        isXcdr2 = isCdr && isXcdr2(bytes);
        isBigEndian = isCdr && (bytes[1] & 1) == 0;
        // RTPS numbers XCDR2 from 6, and XTypes 1.3 from 0x10.
        outermost = switch (isCdr ? (bytes[0] << 8 | (bytes[1] & 0xFE)) : 0) {
            case 0x00, 0x06, 0x10 -> Extensibility.FINAL;
            case 0x08, 0x14 -> Extensibility.APPENDABLE;
            case 0x0A, 0x12 -> Extensibility.MUTABLE;
            default ->
                throw new DataException(
                        "the CDR representation 0x" + HexFormat.of().formatHex(bytes, 0, 2)
                                + " is not supported, only plain CDR and XCDR2 are; leave the topic out of fields");
        };
    }

    static boolean isXcdr2(byte[] cdr) {
        return cdr.length > 1 && cdr[1] >= FIRST_XCDR2;
    }

    static DataException misfit(String how) {
        return new DataException("a message does not fit its schema: " + how + "; leave the topic out of fields");
    }

    private DataException tooShort() {
        return misfit("it ends after " + bytes.length + " bytes");
    }

    /** Steps over some values, and returns where they start. CDR aligns them to their width, and XCDR2 to at most 4. */
    @CanIgnoreReturnValue
    int take(int count, int width) {
        int alignment = isXcdr2 ? Math.min(width, Integer.BYTES) : width;
        int start = isCdr && count > 0 ? at + ((CDR_HEADER_BYTES - at) & (alignment - 1)) : at;
        if ((long) count * width > bytes.length - start) {
            throw tooShort();
        }
        at = start + count * width;
        return start;
    }

    private int int32() {
        int stored = LittleEndian.getInt(bytes, take(1, Integer.BYTES));
        return isBigEndian ? Integer.reverseBytes(stored) : stored;
    }

    /** The length of a string or sequence. */
    int count() {
        int count = int32();
        if (count < 0 || count > bytes.length - at) {
            throw misfit("it states a length of " + Integer.toUnsignedString(count));
        }
        return count;
    }

    /** A {@code wstring}, which may have lone surrogates. */
    String wideText() {
        int count = count();
        if (dialect.wideText() == Dialect.WideText.BYTES && count % 2 != 0) {
            throw misfit("a wstring has " + count + " bytes");
        }
        boolean isFour = dialect.wideText() == Dialect.WideText.UNITS_OF_FOUR;
        StringBuilder text = new StringBuilder();
        for (int left = dialect.wideText() == Dialect.WideText.BYTES ? count / 2 : count; left > 0; left--) {
            int unit = isFour ? int32() : uint16();
            // Narrow units that are zero are halves of wide ones, or padding.
            if (!Character.isValidCodePoint(unit) || (unit == 0 && !isFour)) {
                throw misfit("a wstring has the unit 0x" + Integer.toHexString(unit));
            }
            text.appendCodePoint(unit);
        }
        return text.toString();
    }

    private int uint16() {
        short stored = LittleEndian.getShort(bytes, take(1, Short.BYTES));
        return Short.toUnsignedInt(isBigEndian ? Short.reverseBytes(stored) : stored);
    }

    /** That of the struct that starts here. */
    Extensibility extensibilityOf(Layout struct, boolean isMessage) {
        if (!isXcdr2 || isMessage) {
            return outermost;
        }
        if (struct.extensibility() != Extensibility.UNSTATED) {
            return struct.extensibility();
        }
        return dialect.nestsAlike() ? outermost : Extensibility.FINAL;
    }

    /** Reads a struct's DHEADER, if it has one, and returns where it ends. */
    int openStruct(Extensibility extensibility) {
        return extensibility == Extensibility.FINAL ? UNSIZED : count() + at;
    }

    /** The same for a list. The inner dimensions of an array have none. */
    int openList(Layout list, boolean isInnerDimension) {
        return isXcdr2 && dialect.sizesLists() && !isInnerDimension && list.isListOfOthers() ? count() + at : UNSIZED;
    }

    /** Reads a member's EMHEADER, if it has one, and returns where it ends. */
    int openMember(Extensibility ofStruct, int index) {
        if (ofStruct != Extensibility.MUTABLE) {
            return UNSIZED;
        }
        int header = int32();
        int id = header & ((1 << MEMBER_ID_BITS) - 1);
        if (id != index) {
            throw misfit("it has the member " + id + " where " + index + " should be");
        }
        int lengthCode = (header >>> MEMBER_ID_BITS) & 7;
        if (lengthCode < 4) {
            return at + (1 << lengthCode);
        }
        long length = (long) count() * (lengthCode == 6 ? Integer.BYTES : lengthCode == 7 ? Long.BYTES : 1);
        int end = (int) Math.min(Integer.MAX_VALUE, at + length);
        // From 5 on, the length is also the start of the value.
        at -= lengthCode > 4 ? Integer.BYTES : 0;
        return end;
    }

    /** Bytes that are left would be those of fields that the schema lacks. */
    void close(int end) {
        if (end != UNSIZED
                && end != at
                && !(end > at && end == bytes.length && end - at == (bytes[3] & MOST_PADDING))) {
            throw misfit("a part ends at byte " + at + ", but states " + end);
        }
    }

    /** Steps over values that follow each other in something else, or over the message if that is null. */
    void skip(Layout layout, int count, Layout.@Nullable Form outer) {
        if (layout.form() == Layout.Form.NUMBER) {
            take(count, layout.width());
            return;
        }
        for (int i = 0; i < count; i++) {
            switch (layout.form()) {
                case NUMBER, BYTES -> take(count(), 1);
                case WIDE_STRING -> {
                    String unused = wideText();
                }
                case SEQUENCE, ARRAY -> {
                    boolean isArray = layout.form() == Layout.Form.ARRAY;
                    int end = openList(layout, isArray && outer == Layout.Form.ARRAY);
                    skip(layout.element(), isArray ? layout.type().length() : count(), layout.form());
                    close(end);
                }
                case STRUCT, EMPTY -> skipStruct(layout, outer == null);
            }
        }
    }

    private void skipStruct(Layout struct, boolean isMessage) {
        Extensibility extensibility = extensibilityOf(struct, isMessage);
        int end = openStruct(extensibility);
        for (int i = 0; i < struct.members().size(); i++) {
            int memberEnd = openMember(extensibility, i);
            skip(struct.members().get(i), 1, Layout.Form.STRUCT);
            close(memberEnd);
        }
        // ROS 2 gives a message without fields one byte.
        if (isCdr && struct.members().isEmpty() && end != at) {
            int memberEnd = openMember(extensibility, 0);
            take(1, 1);
            close(memberEnd);
        }
        close(end);
    }

    /** Whether no more is left than what aligns the end. Other bytes than zeros that align nothing are a field's. */
    boolean isAtEnd() {
        return bytes.length - at <= (isCdr ? MOST_PADDING : 0)
                && (bytes.length % Integer.BYTES == 0 || hasOnlyZerosLeft());
    }

    boolean hasOnlyZerosLeft() {
        return at == bytes.length || IntStream.range(at, bytes.length).allMatch(i -> bytes[i] == 0);
    }

    /** Some CDR writers leave padding, or the zeros of a buffer that was too large. */
    void checkEnd() {
        if (!isAtEnd() && !(isCdr && hasOnlyZerosLeft())) {
            throw misfit((bytes.length - at) + " bytes are left over");
        }
    }
}
