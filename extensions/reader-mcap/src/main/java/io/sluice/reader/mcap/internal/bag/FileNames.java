package io.sluice.reader.mcap.internal.bag;

import com.google.common.base.CharMatcher;
import io.sluice.reader.mcap.internal.file.Container;
import io.sluice.spi.Input;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How recorders name files: {@code FOLDER_0.mcap}, {@code .db3} or {@code .bag}, perhaps with a suffix after that. */
final class FileNames {
    private static final CharMatcher SEPARATOR = CharMatcher.anyOf("/\\");
    private static final Pattern NUMBERED = Pattern.compile("(.+)_(0|[1-9]\\d{0,4})(\\.(?:mcap|db3|bag))");
    private static final Pattern SUFFIX = Pattern.compile("(?i)\\.(mcap|db3|bag)$");

    record Numbered(String stem, int number, String suffix) {}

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

    /** The name without the suffix of its compression, or the one that ROS 1 gives a bag while it records. */
    static String plain(String location) {
        return of(location).replaceFirst("(?<=\\.(?:mcap|db3|bag))\\.(zstd?|gz|xz|bz2|active)$", "");
    }

    static boolean hasKnownSuffix(String location) {
        return SUFFIX.matcher(plain(location)).find();
    }

    /** MCAP unless the name says otherwise. */
    static Container containerOf(String location) {
        String name = plain(location).toLowerCase(Locale.ROOT);
        return name.endsWith(".db3") ? Container.SQLITE : name.endsWith(".bag") ? Container.ROS1 : Container.MCAP;
    }

    /** Whether it lies in a folder, unlike an array or a stream. */
    static boolean isStored(Input file) {
        return !folderOf(file).isEmpty();
    }

    static Optional<Numbered> numbered(Input file) {
        Matcher name = NUMBERED.matcher(plain(file.location()));
        return name.matches()
                ? Optional.of(new Numbered(name.group(1), Integer.parseInt(name.group(2)), name.group(3)))
                : Optional.empty();
    }
}
