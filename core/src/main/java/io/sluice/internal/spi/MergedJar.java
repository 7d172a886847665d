package io.sluice.internal.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sluice.SluiceException;
import io.sluice.spi.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A jar that a build merged of many. Unless it was told to join their listings of services, it kept one of each name. */
public final class MergedJar {
    public static final String ADVICE =
            "If it was merged into this jar, the build dropped its listing in META-INF/services;"
                    + " add the ServicesResourceTransformer to maven-shade-plugin, or mergeServiceFiles() to Gradle's shadowJar";

    private static final boolean HOLDS_SLUICE =
            isMerged(MergedJar.class.getProtectionDomain().getCodeSource());

    private MergedJar() {}

    private static boolean isMerged(@Nullable CodeSource source) {
        URL location = source == null ? null : source.getLocation();
        String path = location == null ? "" : location.toString();
        int end = path.lastIndexOf(".jar");
        return end >= 0 && !path.startsWith("sluice-core", path.lastIndexOf('/', end) + 1);
    }

    /** Whether Sluice runs from one. */
    public static boolean holdsSluice() {
        return HOLDS_SLUICE;
    }

    /** The classes of Sluice's own plugins of a kind, whether they are present or not. */
    static List<String> builtIn(Class<? extends Plugin> kind) {
        // The build may have renamed Sluice's packages.
        String root = SluiceException.class.getPackageName() + ".";
        List<String> classes = new ArrayList<>();
        try (InputStream in = requireNonNull(MergedJar.class.getResourceAsStream("built-in.txt"))) {
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                int space = line.indexOf(' ');
                if (kind.getName().equals(root + line.substring(0, space))) {
                    classes.add(root + line.substring(space + 1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return classes;
    }
}
