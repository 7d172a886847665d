package io.sluice.reader.mcap.internal.bag;

import com.google.common.base.CharMatcher;
import io.sluice.spi.Input;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How rosbag2 names files: {@code FOLDER_0.mcap}, with {@code .zstd} after it if it is compressed. */
final class FileNames {
    private static final CharMatcher SEPARATOR = CharMatcher.anyOf("/\\");
    private static final Pattern NUMBERED = Pattern.compile("(.+)_(0|[1-9]\\d{0,4})\\.mcap");

    record Numbered(String stem, int number) {}

    private FileNames() {}

    static String of(String location) {
        return location.substring(SEPARATOR.lastIndexIn(location) + 1);
    }

    /** It ends in a separator. */
    static String folderOf(Input file) {
        return file.location().substring(0, SEPARATOR.lastIndexIn(file.location()) + 1);
    }

    static String folderNameOf(Input file) {
        return of(SEPARATOR.trimTrailingFrom(folderOf(file)));
    }

    /** The name without the suffix of its compression. */
    static String plain(String location) {
        return of(location).replaceFirst("(?<=\\.mcap)\\.(zstd?|gz|xz|bz2)$", "");
    }

    static Optional<Numbered> numbered(Input file) {
        Matcher name = NUMBERED.matcher(plain(file.location()));
        return name.matches()
                ? Optional.of(new Numbered(name.group(1), Integer.parseInt(name.group(2))))
                : Optional.empty();
    }
}
