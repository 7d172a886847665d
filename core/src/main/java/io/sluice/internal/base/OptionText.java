package io.sluice.internal.base;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the values of options. A refusal is an {@code IllegalArgumentException} that says what was expected. */
public final class OptionText {
    /** How deeply a typed expression or type may nest, so that parsing it cannot exhaust the stack. */
    public static final int MOST_LEVELS = 256;

    private static final Pattern LEADING_NAME = Pattern.compile("[\\w.-]+");

    /** Short words in camelCase, kebab-case or snake_case, as a credential hardly ever is. */
    private static final Pattern PLAIN_WORDS = Pattern.compile("-[A-Za-z]|(--)?[a-z]{1,14}([-_.A-Z][a-z]{1,12}){0,4}");

    /** A second pair after a sign that does not part pairs, which would hide in the value of the first. */
    private static final Pattern RUN_ON = Pattern.compile("[;&|\\s][A-Za-z_-]{4,}[=:]");

    private static final Pattern HIDDEN_STORAGE =
            Pattern.compile("(?i)[,;&\\s](storage[-_]?options|output[-_]?storage)=[\\w-]+[=:]");

    private OptionText() {}

    /** Refuses storage options at the end of another option's text, which would be repeated as a column or a type. */
    public static void checkHoldsNoStorageOptions(String text) {
        checkArgument(
                !HIDDEN_STORAGE.matcher(text).find(), "it runs on into storage options; give those by themselves");
    }

    /** One form for a name in camelCase, kebab-case or snake_case. */
    public static String key(String name) {
        return name.strip().replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }

    /**
     * The part of a mistyped word that is safe to repeat: a known name that it starts with, or else the plain words
     * before any other sign. Empty if there is neither.
     */
    public static String nameIn(String word, Collection<String> known) {
        Matcher start = LEADING_NAME.matcher(word.strip());
        String name = start.lookingAt() ? start.group() : "";
        for (String candidate : known) {
            // A few more letters are a misspelling; many are a value with no sign before it.
            if (key(name).startsWith(key(candidate))
                    && key(name).length() > key(candidate).length() + 3
                    && !PLAIN_WORDS.matcher(name).matches()) {
                return candidate + "...";
            }
        }
        boolean isMisspelled = NearestName.among(known, name)
                .filter(near -> key(name).length() <= key(near).length() + 1)
                .isPresent();
        return isMisspelled || PLAIN_WORDS.matcher(name).matches() ? name : "";
    }

    public static String spell(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static boolean parseBoolean(String text) {
        return switch (key(text)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new IllegalArgumentException("expected true or false");
        };
    }

    public static long parseLong(String text) {
        try {
            return Long.parseLong(text.strip().replace("_", ""));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected a whole number", e);
        }
    }

    public static <E extends Enum<E>> E parseChoice(String text, List<E> choices) {
        for (E choice : choices) {
            if (key(choice.name()).equals(key(text))) {
                return choice;
            }
        }
        throw new IllegalArgumentException(
                "expected one of " + choices.stream().map(OptionText::spell).collect(joining(", ")));
    }

    /** Items parted by commas. One in double quotes may hold commas and outer spaces. */
    public static List<String> parseList(String text) {
        return split(text, "", "").stream().map(OptionText::unquote).toList();
    }

    /** {@code key=value} pairs whose values must stay out of messages. */
    public static Map<String, String> parseSecrets(String text) {
        Map<String, String> pairs = new HashMap<>();
        for (String pair : Splitter.on(',').trimResults().split(text)) {
            int equals = pair.indexOf('=');
            checkArgument(equals > 0 && !RUN_ON.matcher(pair).find(), "expected key=value pairs, parted by commas");
            pairs.put(pair.substring(0, equals), pair.substring(equals + 1));
        }
        return Map.copyOf(pairs);
    }

    /** Splits at commas outside quotes and outside the given brackets, which count only after an equals sign. */
    public static List<String> split(String text, String opening, String closing) {
        List<String> items = new ArrayList<>();
        boolean quoted = false;
        boolean inValue = false;
        int depth = 0;
        int start = 0;
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            quoted ^= character == '"';
            if (quoted) {
                continue;
            }
            inValue |= character == '=';
            if (inValue && opening.indexOf(character) >= 0) {
                depth++;
            } else if (inValue && closing.indexOf(character) >= 0) {
                depth--;
            } else if (character == ',' && depth == 0) {
                items.add(text.substring(start, at).strip());
                start = at + 1;
                inValue = false;
            }
        }
        items.add(text.substring(start).strip());
        return items;
    }

    public static String unquote(String item) {
        boolean isQuoted = item.length() >= 2 && item.startsWith("\"") && item.endsWith("\"");
        return isQuoted ? item.substring(1, item.length() - 1).replace("\"\"", "\"") : item;
    }
}
