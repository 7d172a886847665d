package io.sluice.support.http;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.net.PercentEscaper;
import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.spi.Retries;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Where the Hugging Face Hub is, and the token for it. */
public final class Hub {
    public static final String PUBLIC_ENDPOINT = "https://huggingface.co";

    private static final Option<String> ENDPOINT =
            Option.text("hfEndpoint", "The Hub's address; by default HF_ENDPOINT, or " + PUBLIC_ENDPOINT + ".");
    private static final Option<String> TOKEN =
            Option.text("hfToken", "The Hub's token; by default HF_TOKEN, or the file $HF_HOME/token.");
    static final Option<Boolean> ALLOW_UNKNOWN_LENGTH = Option.flag(
            "allowUnknownLength",
            "Reads from a server that does not mark a file's end, so that a cut one passes for whole.");
    private static final PercentEscaper SEGMENT = new PercentEscaper("-._~", /* plusForSpace= */ false);

    /** The storage options of everything that talks to a web server. */
    public static final List<Option<?>> OPTIONS = ImmutableList.<Option<?>>builder()
            .add(ENDPOINT, TOKEN, ALLOW_UNKNOWN_LENGTH)
            .addAll(Retries.OPTIONS)
            .build();

    private final String endpoint;
    private final Supplier<Optional<String>> token;

    Hub(Settings settings) {
        endpoint = CharMatcher.is('/')
                .trimTrailingFrom(settings.find(ENDPOINT)
                        .or(() -> variable("HF_ENDPOINT"))
                        .orElse(PUBLIC_ENDPOINT));
        token = Suppliers.memoize(
                () -> settings.find(TOKEN).or(Hub::implicitToken).map(String::strip));
    }

    static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    /** Reads a switch as {@code huggingface_hub} does. */
    private static boolean isOn(String name) {
        return variable(name)
                .filter(value -> value.matches("(?i)1|on|yes|true"))
                .isPresent();
    }

    private static Optional<String> implicitToken() {
        return isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN")
                ? Optional.empty()
                : variable("HF_TOKEN")
                        .or(() -> variable("HUGGING_FACE_HUB_TOKEN"))
                        .or(Hub::savedToken);
    }

    /** Refuses to go to the Hub if the user has said not to. */
    static void checkOnline() throws IOException {
        if (isOn("HF_HUB_OFFLINE")) {
            throw new IOException("HF_HUB_OFFLINE is set, so the Hub is not asked; unset it,"
                    + " or name a clone or a cached snapshot on disk, with --format hf for a split");
        }
    }

    private static Optional<String> savedToken() {
        Path cache =
                variable("XDG_CACHE_HOME").map(Path::of).orElse(Path.of(System.getProperty("user.home"), ".cache"));
        Path home = variable("HF_HOME").map(Path::of).orElse(cache.resolve("huggingface"));
        try {
            return Optional.of(
                    Files.readString(variable("HF_TOKEN_PATH").map(Path::of).orElse(home.resolve("token"))));
        } catch (IOException notLoggedIn) {
            return Optional.empty();
        }
    }

    public String endpoint() {
        return endpoint;
    }

    /** The token, if a request goes to the Hub's own origin. */
    Optional<String> tokenFor(URI target) throws IOException {
        Optional<String> found = Web.isSameOrigin(target, Web.parse(endpoint))
                ? token.get().filter(text -> !text.isEmpty())
                : Optional.empty();
        if (found.isPresent() && !CharMatcher.inRange('!', '~').matchesAllOf(found.get())) {
            throw new IOException("the Hub's token holds a space or a character that no token has; copy it again");
        }
        return found;
    }

    /** Text as one segment of a URL. */
    public static String segment(String text) {
        return SEGMENT.escape(text);
    }

    /** Text with slashes as several segments. */
    public static String segments(String path) {
        return Splitter.on('/').splitToList(path).stream().map(Hub::segment).collect(joining("/"));
    }
}
