package io.sluice.reader.mcap.internal.codec;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words and signs of an IDL text, without comments, includes, most annotations and the lines that part its files. */
final class IdlTokens {
    private static final Pattern TOKEN =
            Pattern.compile("(?<skipped>//[^\\n]*+|/\\*(?s:.*?)\\*/|#[^\\n]*+|={3,}+|(?m:^IDL: [^\\n]*+))"
                    + "|\"(?:[^\"\\\\]++|\\\\(?s:.))*+\"|'(?:[^'\\\\\\n]|\\\\.)++'|@?(?:::)?\\w++(?:::\\w++)*+|\\S");

    /** These change how a value is stored, or what it is. */
    private static final Set<String> OF_LAYOUT = Set.of("@optional", "@bit_bound", "@non_serialized", "@value");

    private static final Map<String, Layout.Extensibility> EXTENSIBILITIES = Map.of(
            "@final", Layout.Extensibility.FINAL,
            "@appendable", Layout.Extensibility.APPENDABLE,
            "@mutable", Layout.Extensibility.MUTABLE);

    /** These number a mutable struct's members otherwise than in order. */
    private static final Set<String> OF_IDS = Set.of("@id", "@hashid", "@autoid");

    private final ArrayDeque<String> rest = new ArrayDeque<>();

    IdlTokens(String text) {
        boolean followsAnnotation = false;
        int open = 0;
        String annotation = "";
        String ownIds = "";
        for (Matcher found = TOKEN.matcher(text); found.find(); ) {
            String token = found.group();
            if (found.group("skipped") != null) {
                continue;
            }
            if (OF_LAYOUT.contains(token)) {
                throw notUnderstood(token);
            }
            annotation = token.startsWith("@") ? token : annotation;
            ownIds = OF_IDS.contains(token) ? token : ownIds;
            String stated =
                    open > 0 && annotation.equals("@extensibility") ? "@" + token.toLowerCase(Locale.ROOT) : token;
            if (EXTENSIBILITIES.containsKey(stated)) {
                rest.add(stated);
            }
            if (open > 0 || (followsAnnotation && token.equals("("))) {
                open += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
            } else if (!token.startsWith("@")) {
                rest.add(token);
            }
            followsAnnotation = token.startsWith("@");
        }
        if (!ownIds.isEmpty() && rest.contains("@mutable")) {
            throw notUnderstood(ownIds);
        }
    }

    /** Takes the annotation that says how extensible the next definition is, if there is one. */
    Layout.Extensibility extensibility() {
        Layout.Extensibility stated = hasNext() ? EXTENSIBILITIES.get(rest.element()) : null;
        if (stated == null) {
            return Layout.Extensibility.UNSTATED;
        }
        rest.remove();
        return stated;
    }

    static DataException notUnderstood(String token) {
        return new DataException("its IDL schema has " + Messages.quote(token) + ", which is not understood there");
    }

    boolean hasNext() {
        return !rest.isEmpty();
    }

    String word() {
        if (rest.isEmpty()) {
            throw new DataException("its IDL schema ends too soon");
        }
        return rest.remove();
    }

    String identifier() {
        String word = word();
        if (!word.matches("\\w+")) {
            throw notUnderstood(word);
        }
        return word;
    }

    boolean accept(String token) {
        return token.equals(rest.peek()) && rest.remove(token);
    }

    void expect(String token) {
        if (!accept(token)) {
            throw notUnderstood(word());
        }
    }

    /** Takes what stands before a token. */
    @CanIgnoreReturnValue
    List<String> skipTo(String token) {
        List<String> skipped = new ArrayList<>();
        while (!token.equals(rest.peek())) {
            skipped.add(word());
        }
        return skipped;
    }
}
