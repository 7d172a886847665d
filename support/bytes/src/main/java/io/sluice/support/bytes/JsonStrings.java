package io.sluice.support.bytes;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Writes JSON strings from UTF-8 bytes. */
public final class JsonStrings {
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
    private static final int DELETE = 0x7F;
    private static final int C1_LEAD = 0xC2;

    private JsonStrings() {}

    public static void quote(String text, ByteSink out) {
        byte[] utf8 = text.getBytes(UTF_8);
        quote(utf8, 0, utf8.length, out);
    }

    /** Quotes text, escaping what JSON requires and the other control characters that a terminal would obey. */
    public static void quote(byte[] utf8, int from, int to, ByteSink out) {
        out.put('"');
        int plainFrom = from;
        for (int at = from; at < to; at++) {
            int value = utf8[at] & 0xFF;
            boolean isC1 = value == C1_LEAD && at + 1 < to && (utf8[at + 1] & 0xFF) < 0xA0;
            if (value < ' ' || value == '"' || value == '\\' || value == DELETE || isC1) {
                out.put(utf8, plainFrom, at - plainFrom);
                if (isC1) {
                    at++;
                }
                escape(utf8[at] & 0xFF, out);
                plainFrom = at + 1;
            }
        }
        out.put(utf8, plainFrom, to - plainFrom);
        out.put('"');
    }

    private static void escape(int character, ByteSink out) {
        out.put('\\');
        switch (character) {
            case '"', '\\' -> out.put(character);
            case '\n' -> out.put('n');
            case '\r' -> out.put('r');
            case '\t' -> out.put('t');
            case '\b' -> out.put('b');
            case '\f' -> out.put('f');
            default -> {
                out.putAscii("u00");
                out.put(HEX[character >>> 4]);
                out.put(HEX[character & 0xF]);
            }
        }
    }
}
