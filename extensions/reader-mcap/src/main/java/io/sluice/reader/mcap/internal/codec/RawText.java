package io.sluice.reader.mcap.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Utf8;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the bytes of strings that are not UTF-8. */
final class RawText {
    /** As in Python's {@code surrogateescape}, a stray byte is the lone surrogate of this plus its value. */
    private static final int ESCAPE = 0xDC00;

    private RawText() {}

    /** The type with binary in place of every string. */
    static Type asBinary(Type type) {
        if (!type.kind().isNested()) {
            return type.kind() == Kind.STRING ? Type.BINARY : type;
        }
        return type.withFields(type.fields().stream()
                .map(field -> field.withType(asBinary(field.type())))
                .toList());
    }

    /** The type for a column of {@link #asBinary}: the declared one, but binary where some string is not UTF-8. */
    static Type narrowest(Column column, Type declared) {
        if (column instanceof StructColumn structs) {
            return Type.struct(IntStream.range(0, declared.fields().size())
                    .mapToObj(i -> declared.fields()
                            .get(i)
                            .withType(narrowest(
                                    structs.children().get(i),
                                    declared.fields().get(i).type())))
                    .toList());
        }
        if (column instanceof ListColumn lists) {
            return declared.withFields(List.of(declared.element()
                    .withType(narrowest(lists.elements(), declared.element().type()))));
        }
        boolean isRaw = declared.kind() == Kind.STRING
                && column instanceof BytesColumn texts
                && IntStream.range(0, texts.size())
                        .anyMatch(row -> !texts.isNull(row)
                                && Utf8.firstInvalid(texts.data(), texts.start(row), texts.end(row)) >= 0);
        return isRaw ? Type.BINARY : declared;
    }

    /** Decodes UTF-8, and escapes the bytes that are not. */
    static String escape(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < bytes.length; ) {
            int stray = Utf8.firstInvalid(bytes, at, bytes.length);
            int end = stray < 0 ? bytes.length : stray;
            text.append(new String(bytes, at, end - at, UTF_8));
            if (stray >= 0) {
                text.append((char) (ESCAPE + (bytes[stray] & 0xFF)));
            }
            at = end + 1;
        }
        return text.toString();
    }

    static boolean hasLoneSurrogate(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                return true;
            }
        }
        return false;
    }

    /** Undoes {@link #escape}. Any other lone surrogate takes the three bytes that WTF-8 gives it. */
    static byte[] unescape(String text) {
        return encode(text, /* unescapes= */ true);
    }

    /** UTF-8, in which a lone surrogate takes three bytes as any character near it does. */
    static byte[] toWtf8(String text) {
        return encode(text, /* unescapes= */ false);
    }

    private static byte[] encode(String text, boolean unescapes) {
        ByteSink bytes = new ByteSink(text.length());
        text.codePoints().forEach(point -> {
            if (unescapes && point >= ESCAPE + 0x80 && point <= ESCAPE + 0xFF) {
                bytes.put(point - ESCAPE);
            } else if (Character.getType(point) == Character.SURROGATE) {
                bytes.put(0xE0 | (point >> 12));
                bytes.put(0x80 | ((point >> 6) & 0x3F));
                bytes.put(0x80 | (point & 0x3F));
            } else {
                bytes.put(Character.toString(point).getBytes(UTF_8));
            }
        });
        return bytes.toArray();
    }
}
