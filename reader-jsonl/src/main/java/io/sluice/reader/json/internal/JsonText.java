package io.sluice.reader.json.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.JsonStrings;
import io.sluice.support.bytes.Words;
import java.util.HexFormat;

/** Escapes, and values as compact text. */
final class JsonText {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int UNICODE_ESCAPE = 6;

    private JsonText() {}

    /** Checks the escape at a backslash, and returns its length. A surrogate pair is one escape. */
    static int escapeLength(byte[] data, int at) {
        if (data[at + 1] != 'u') {
            if (ESCAPES.indexOf(data[at + 1]) < 0) {
                throw new Malformed(
                        at,
                        data[at + 1] == '\n'
                                ? "a string ends in a backslash; it may be cut"
                                : "a string has an escape that JSON lacks; write a backslash as two");
            }
            return 2;
        }
        char unit = codeUnit(data, at);
        int next = at + UNICODE_ESCAPE;
        if (Character.isHighSurrogate(unit)
                && data[next] == '\\'
                && data[next + 1] == 'u'
                && Character.isLowSurrogate(codeUnit(data, next))) {
            return 2 * UNICODE_ESCAPE;
        }
        if (Character.isSurrogate(unit)) {
            throw new Malformed(
                    at, "a string holds half a surrogate pair, which UTF-8 cannot store; mend or remove it");
        }
        return UNICODE_ESCAPE;
    }

    private static char codeUnit(byte[] data, int backslash) {
        int unit = 0;
        for (int at = backslash + 2; at < backslash + UNICODE_ESCAPE; at++) {
            if (!HexFormat.isHexDigit(data[at])) {
                throw new Malformed(backslash, "a Unicode escape needs four hex digits; write a backslash as two");
            }
            unit = unit << 4 | HexFormat.fromHexDigit(data[at]);
        }
        return (char) unit;
    }

    static String decode(byte[] data, int from, int to) {
        ByteSink text = new ByteSink(to - from);
        unescape(data, from, to, text);
        return text.toString();
    }

    /** Copies the inside of a string that has been checked. */
    static void unescape(byte[] data, int from, int to, ByteSink out) {
        int at = from;
        for (int next = Words.indexOf(data, at, to, '\\'); next >= 0; next = Words.indexOf(data, at, to, '\\')) {
            out.put(data, at, next - at);
            if (data[next + 1] != 'u') {
                out.put(ESCAPED.charAt(ESCAPES.indexOf(data[next + 1])));
                at = next + 2;
                continue;
            }
            char unit = codeUnit(data, next);
            boolean isPair = Character.isHighSurrogate(unit);
            putUtf8(isPair ? Character.toCodePoint(unit, codeUnit(data, next + UNICODE_ESCAPE)) : unit, out);
            at = next + (isPair ? 2 : 1) * UNICODE_ESCAPE;
        }
        out.put(data, at, to - at);
    }

    private static void putUtf8(int codePoint, ByteSink out) {
        int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.put(more == 0 ? codePoint : (0xFF80 >> more) | (codePoint >> (6 * more)));
        for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
            out.put(0x80 | ((codePoint >> shift) & 0x3F));
        }
    }

    /** Copies a checked value without white space, with each string in one spelling whichever escapes it came with. */
    static void compact(byte[] data, int from, int to, ByteSink out) {
        ByteSink text = new ByteSink(0);
        for (int at = from; at < to; at++) {
            if (data[at] == '"') {
                int end = at + 1;
                while (data[end] != '"') {
                    end += data[end] == '\\' ? 2 : 1;
                }
                text.resize(0);
                unescape(data, at + 1, end, text);
                JsonStrings.quote(text.array(), 0, text.size(), out);
                at = end;
            } else if (data[at] > ' ') {
                out.put(data[at]);
            }
        }
    }
}
