package io.sluice.reader.json.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Cells;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.TextChunk;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks JSON and notes where its values lie. Bare {@code NaN} and {@code Infinity} are allowed; nothing else beyond the standard is.
 *
 * <p>See <a href="https://www.rfc-editor.org/rfc/rfc8259#section-2">RFC 8259, sections 2 to 7</a>.
 */
final class JsonParser {
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long SPACES = Words.repeat(' ');
    private static final List<byte[]> WORDS = Stream.of("true", "false", "null", "NaN", "Infinity", "-Infinity")
            .map(word -> word.getBytes(US_ASCII))
            .toList();

    private final byte[] data;
    private final int limit;
    private final boolean staysOnLine;
    private final Limits limits;

    /** Whether the last string had an escape. */
    private boolean escaped;

    int position;

    JsonParser(TextChunk chunk, boolean staysOnLine, Limits limits) {
        this.staysOnLine = staysOnLine;
        this.limits = limits;
        data = chunk.data();
        limit = chunk.end();
        position = chunk.start();
    }

    /** The next byte that is not white space. At the end of a line or chunk, that is a line feed. */
    byte peek() {
        byte next = data[position];
        while (next <= ' '
                && (next == ' '
                        || next == '\t'
                        || next == '\r'
                        || (next == '\n' && !staysOnLine && position < limit))) {
            next = data[++position];
        }
        return next;
    }

    Malformed expected(String what) {
        if (position >= limit || data[position] == '\n') {
            return new Malformed(
                    position,
                    "expected " + what + ", but the " + (staysOnLine ? "line" : "file") + " ends; it may be cut");
        }
        int end = position;
        while (end < position + 20 && data[end] != '\n') {
            end++;
        }
        String found = new String(data, position, end - position, UTF_8);
        return new Malformed(
                position, "expected " + what + ", found " + Messages.quote(found) + "; " + remedyFor(found));
    }

    private String remedyFor(String found) {
        int before = position - 1;
        while (before > 0 && data[before] <= ' ' && data[before] >= 0) {
            before--;
        }
        if (found.startsWith("```")) {
            return "remove the Markdown code fence";
        }
        if (found.startsWith("/") || found.startsWith("#")) {
            return "JSON has no comments, so remove it";
        }
        if (before >= 0 && data[before] == ',' && (found.startsWith("}") || found.startsWith("]"))) {
            return "remove the trailing comma";
        }
        boolean isUtf8 = found.indexOf('\uFFFD') != 0;
        return isUtf8 ? "mend the JSON" : Charsets.NOT_UTF_8;
    }

    /** Parses any value into a slot, or just checks it if there are no slots. */
    private void value(@Nullable Slots slots, int slot, int depth) {
        byte first = peek();
        int start = position;
        byte sort;
        if (first == '"') {
            string();
            if (slots != null) {
                slots.set(slot, escaped ? Cells.ESCAPED : Cells.QUOTED, start + 1, position - 1);
            }
            return;
        }
        Slots inner = slots == null || slots.isOpaque ? null : slots;
        if (first == '{') {
            object(inner, slot, depth + 1);
            sort = Cells.OBJECT;
        } else if (first == '[') {
            array(inner, slot, depth + 1);
            sort = Cells.ARRAY;
        } else {
            scalar(first);
            sort = first == 'n' ? Cells.ABSENT : Cells.BARE;
        }
        if (slots != null) {
            slots.set(slot, sort, start, position);
        }
    }

    void object(@Nullable Slots slots, int slot, int depth) {
        limits.checkDepth(depth);
        position++;
        if (slots != null && slots.isMap()) {
            entries(slots, slot, depth);
            return;
        }
        Slots previous = null;
        int keys = 0;
        for (boolean more = !closes('}'); more; more = continues('}')) {
            findKey();
            if (slots == null) {
                string();
                colon();
                value(null, 0, depth);
            } else {
                previous = field(slots, previous, slot);
                previous.place = Math.min(previous.place, keys++);
                colon();
                value(previous.isWanted ? previous : null, slot, depth);
            }
        }
        if (slots != null && keys > 0) {
            slots.fewestKeys = Math.min(slots.fewestKeys, keys);
        }
    }

    private void entries(Slots map, int slot, int depth) {
        Set<String> keys = new HashSet<>();
        for (boolean more = !closes('}'); more; more = continues('}')) {
            findKey();
            int start = position;
            value(map.keys(), map.elementCount, depth);
            // A record must be as good or bad as it is before its object is known to be a map.
            if (map.stated == null) {
                String key = JsonText.decode(data, start + 1, position - 1);
                if (!keys.add(key)) {
                    throw repeatedKey(start, map.pathOf(key));
                }
            }
            colon();
            value(map.elements(), map.elementCount++, depth);
        }
        map.endElements(slot);
    }

    private void findKey() {
        if (peek() != '"') {
            throw expected("a key in double quotes");
        }
    }

    private static Malformed repeatedKey(int start, String path) {
        return new Malformed(start, "the key " + Messages.quote(path) + " appears twice in one object; remove one");
    }

    /** Keys mostly come in the order that they came in last time, so that one is tried first. */
    private Slots field(Slots object, @Nullable Slots previous, int slot) {
        int start = position;
        Slots field = previous == null ? object.firstField : previous.nextField;
        if (field != null && startsWith(field.key)) {
            position += field.key.length;
        } else {
            string();
            field = object.field(
                    JsonText.decode(data, start + 1, position - 1), Arrays.copyOfRange(data, start, position));
            if (previous == null) {
                object.firstField = field;
            } else {
                previous.nextField = field;
            }
        }
        if (field.lastSlot == slot) {
            throw repeatedKey(start, field.path);
        }
        field.lastSlot = slot;
        return field;
    }

    private boolean startsWith(byte[] text) {
        return text.length <= limit - position
                && Arrays.equals(data, position, position + text.length, text, 0, text.length);
    }

    private void colon() {
        if (peek() != ':') {
            throw expected("':'");
        }
        position++;
    }

    private void array(@Nullable Slots slots, int slot, int depth) {
        limits.checkDepth(depth);
        position++;
        for (boolean more = !closes(']'); more; more = continues(']')) {
            if (slots == null) {
                value(null, 0, depth);
            } else {
                value(slots.elements(), slots.elementCount++, depth);
            }
        }
        if (slots != null) {
            slots.endElements(slot);
        }
    }

    private boolean closes(char bracket) {
        boolean found = peek() == bracket;
        position += found ? 1 : 0;
        return found;
    }

    private boolean continues(char bracket) {
        byte next = peek();
        if (next != ',' && next != bracket) {
            throw expected("',' or '" + bracket + "'");
        }
        position++;
        return next == ',';
    }

    /** Passes a string, a word at a time. The chunk's padding of line feeds ends every search. */
    private void string() {
        int at = position + 1;
        escaped = false;
        while (true) {
            long word = LittleEndian.getLong(data, at);
            long controls = (word - SPACES) & ~word & Words.HIGH_BITS;
            long marks = Words.firstEqual(word, QUOTES) | Words.firstEqual(word, BACKSLASHES) | controls;
            if (marks == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Words.firstMarked(marks);
            if (data[at] == '"') {
                position = at + 1;
                return;
            }
            position = at;
            if (data[at] != '\\') {
                throw data[at] == '\n' && (staysOnLine || at >= limit)
                        ? expected("a closing quote")
                        : new Malformed(
                                at, "a string holds a raw line end or control character; write it as an escape");
            }
            escaped = true;
            at += JsonText.escapeLength(data, at);
        }
    }

    private void scalar(byte first) {
        if (isDigit(first) || (first == '-' && isDigit(data[position + 1]))) {
            number();
            return;
        }
        for (byte[] word : WORDS) {
            if (word[0] == first && startsWith(word)) {
                position += word.length;
                return;
            }
        }
        throw expected("a value");
    }

    private void number() {
        position += data[position] == '-' ? 1 : 0;
        if (data[position] == '0' && isDigit(data[position + 1])) {
            throw expected("a number without leading zeros, or a string");
        }
        digits();
        if (data[position] == '.') {
            position++;
            digits();
        }
        if ((data[position] | 0x20) == 'e') {
            position += data[position + 1] == '-' || data[position + 1] == '+' ? 2 : 1;
            digits();
        }
    }

    private void digits() {
        int at = position;
        while (isDigit(data[at])) {
            at++;
        }
        if (at == position) {
            throw expected("a digit");
        }
        position = at;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}
