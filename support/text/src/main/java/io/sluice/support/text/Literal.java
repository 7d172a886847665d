package io.sluice.support.text;

import io.sluice.data.Kind;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts one list or object into its items, as JSON, Python, NumPy ({@code [1. 2.]}) or PostgreSQL ({@code {1,2}}) prints it. */
final class Literal {
    private static final String OPENERS = "[({";
    private static final String CLOSERS = "])}";
    private static final String ESCAPES = "\"'\\/bfnrt";
    private static final String ESCAPED = "\"'\\/\b\f\n\r\t";
    private static final Set<String> NULLS = Set.of("null", "None", "NULL");

    private final String text;
    private final int end;
    private int at = 1;

    private Literal(String text) {
        this.text = text;
        end = text.length() - 1;
    }

    /**
     * The items of a list, or the keys and values of an object by turns. Nested ones stay as they are spelled.
     *
     * @throws IllegalArgumentException if the text is not of the type's form
     */
    static List<@Nullable String> itemsOf(String text, Type type) {
        boolean isList = type.kind().isList();
        int bracket = OPENERS.indexOf(text.charAt(0));
        require(bracket >= 0 && text.charAt(text.length() - 1) == CLOSERS.charAt(bracket));
        require(isList || text.charAt(0) == '{');
        Kind element = isList ? type.element().type().kind() : Kind.STRING;
        return new Literal(text).items(isList, element.isNumber() || element == Kind.BOOLEAN);
    }

    private List<@Nullable String> items(boolean isList, boolean isPartedBySpaces) {
        List<@Nullable String> items = new ArrayList<>();
        // Where commas part the items, a space does not: [1 000, 2 000] has two.
        String stops = isPartedBySpaces && text.indexOf(',') < 0 ? " \t\r\n" : ",";
        skipSpaces();
        while (at < end) {
            if (!isList) {
                String key = item(":");
                require(key != null && text.charAt(at++) == ':');
                items.add(key);
                skipSpaces();
            }
            items.add(item(stops));
            at += text.charAt(at) == ',' ? 1 : 0;
            skipSpaces();
        }
        return items;
    }

    private @Nullable String item(String stops) {
        int start = at;
        String item;
        if (isQuote(text.charAt(at))) {
            item = string();
        } else if (OPENERS.indexOf(text.charAt(at)) >= 0) {
            skipNested();
            item = text.substring(start, at);
        } else {
            while (at < end && stops.indexOf(text.charAt(at)) < 0) {
                require(CLOSERS.indexOf(text.charAt(at++)) < 0);
            }
            String word = text.substring(start, at).strip();
            require(!word.isEmpty() && !word.equals("..."));
            return NULLS.contains(word) ? null : word;
        }
        int after = at;
        skipSpaces();
        require(at > after || at == end || text.charAt(at) == ',' || stops.indexOf(text.charAt(at)) >= 0);
        return item;
    }

    private void skipNested() {
        int depth = 0;
        do {
            require(at < end);
            char next = text.charAt(at);
            if (isQuote(next)) {
                for (at++; at < end && text.charAt(at) != next; at++) {
                    at += text.charAt(at) == '\\' ? 1 : 0;
                }
            }
            depth += OPENERS.indexOf(next) >= 0 ? 1 : CLOSERS.indexOf(next) >= 0 ? -1 : 0;
            at++;
        } while (depth > 0);
    }

    private String string() {
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (true) {
            require(at < end);
            char next = text.charAt(at++);
            if (next == quote) {
                require(value.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE));
                return value.toString();
            }
            value.appendCodePoint(next == '\\' ? escape() : next);
        }
    }

    private int escape() {
        char code = text.charAt(at++);
        int digits = code == 'x' ? 2 : code == 'u' ? 4 : code == 'U' ? 8 : 0;
        require(digits > 0 ? at + digits < end : ESCAPES.indexOf(code) >= 0);
        at += digits;
        return digits > 0 ? HexFormat.fromHexDigits(text, at - digits, at) : ESCAPED.charAt(ESCAPES.indexOf(code));
    }

    private void skipSpaces() {
        while (at < end && text.charAt(at) <= ' ') {
            at++;
        }
    }

    private static boolean isQuote(char character) {
        return character == '"' || character == '\'';
    }

    private static void require(boolean isWellFormed) {
        if (!isWellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
