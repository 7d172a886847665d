package io.sluice.internal.storage;

import com.google.common.base.Strings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbered names, as a shell and WebDataset spell them: {@code shard-{000..009}.tar}. */
final class BraceRange {
    private static final Pattern RANGE = Pattern.compile("\\{([0-9]{1,9})\\.\\.([0-9]{1,9})}");

    private BraceRange() {}

    static boolean isIn(String input) {
        return RANGE.matcher(input).find();
    }

    /** Each name in turn. They are made as they are taken, so the first missing file ends a range of any length. */
    static Stream<String> expand(String input) {
        Matcher range = RANGE.matcher(input);
        if (!range.find()) {
            return Stream.of(input);
        }
        int first = Integer.parseInt(range.group(1));
        int last = Integer.parseInt(range.group(2));
        int width = Stream.of(range.group(1), range.group(2))
                .mapToInt(bound -> bound.startsWith("0") ? bound.length() : 0)
                .reduce(0, Math::max);
        String before = input.substring(0, range.start());
        String after = input.substring(range.end());
        return IntStream.rangeClosed(0, Math.abs(last - first))
                .mapToObj(step -> Integer.toString(first < last ? first + step : first - step))
                .flatMap(number -> expand(before + Strings.padStart(number, width, '0') + after));
    }
}
