package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.Option;
import io.sluice.Settings;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The option by which every text reader is told a file's charset. */
public final class Charsets {
    public static final Option<Charset> OPTION =
            Option.of("encoding", "CHARSET", "For a file with no byte order mark; otherwise UTF-8.", Charsets::parse);

    public static final String NOT_UTF_8 =
            "it holds bytes that are not UTF-8; name the file's charset, as in -r encoding=windows-1252, or mend the line";

    private Charsets() {}

    /** The name of the stated charset, which can be shipped as a charset cannot. */
    public static @Nullable String nameIn(Settings settings) {
        return settings.find(OPTION).map(Charset::name).orElse(null);
    }

    private static Charset parse(String name) {
        try {
            return name.equalsIgnoreCase("utf-8-sig")
                    ? UTF_8
                    : Charset.forName(name.equalsIgnoreCase("latin-1") ? "latin1" : name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "expected the name of a charset, such as UTF-8, windows-1252 or Shift_JIS", e);
        }
    }
}
