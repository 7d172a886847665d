package io.sluice.cli.internal;

import io.sluice.OptionException;
import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses a piece of an option that was taken for an input, before "no such file" can repeat it. */
final class StrayArguments {
    private static final Pattern PAIR = Pattern.compile("(?s),?[\\w.-]*[=:].*");
    private static final Pattern URL = Pattern.compile("(?s)[A-Za-z][\\w+.-]*://.*");

    /** A value that a space cut off before its end. */
    private static final Pattern UNFINISHED = Pattern.compile("(?s).*\\w[=:]|.*=.*=.*,");

    private StrayArguments() {}

    static void check(Collection<Flag> flags) {
        boolean hasUnfinished = flags.stream()
                .filter(flag -> !flag.names.isEmpty())
                .flatMap(flag -> flag.values.stream())
                .anyMatch(value -> UNFINISHED.matcher(value).matches());
        List<String> operands = flags.stream()
                .filter(flag -> flag.names.isEmpty())
                .flatMap(flag -> flag.values.stream())
                .toList();
        for (int i = 0; i < operands.size(); i++) {
            String word = operands.get(i);
            if ((hasUnfinished || PAIR.matcher(word).matches()) && !isInput(word)) {
                throw new OptionException("input " + (i + 1) + " is no file, and looks like a piece of an option;"
                        + " write -r KEY=VALUE with no space inside, and part several pairs with commas");
            }
        }
    }

    /** A partition's folder has an equals sign too, so the path up to any wildcard decides. */
    private static boolean isInput(String word) {
        String fixed = word.replaceFirst("(?s)[^/]*[*?\\[{].*", "");
        return word.equals("-")
                || URL.matcher(word).matches()
                || fixed.isEmpty()
                || new File(word).exists()
                || new File(fixed).exists();
    }
}
