package io.sluice.support.bytes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of an application's jars is too old for Sluice. Nothing is looked at until something fails to link. */
public final class Floors {
    private static final Pattern VERSION = Pattern.compile("[0-9]{1,9}(\\.[0-9]{1,9})*");
    private static final int MOST_CAUSES = 8;

    /** A failure that has been explained. */
    private static final class TooOld extends LinkageError {
        private static final long serialVersionUID = 1;

        TooOld(String message, LinkageError cause) {
            super(message, cause);
        }
    }

    private record Jar(String path, String version) {
        boolean isBelow(String floor) {
            int[] own = partsOf(version);
            return own.length > 0 && Arrays.compare(own, partsOf(floor)) < 0;
        }

        String minor() {
            return version.replaceFirst("^([0-9]+\\.[0-9]+).*", "$1");
        }

        String refusal(String need) {
            return need + " or later, but " + path + " is " + version;
        }
    }

    private Floors() {}

    /** The failure with the jar to blame, its version and its floor; or as it is, if it concerns no such jar. */
    public static LinkageError explain(LinkageError failure) {
        if (failure instanceof TooOld) {
            return failure;
        }
        List<String> findings = new ArrayList<>();
        try (InputStream table = requireNonNull(Floors.class.getResourceAsStream("floors.properties"))) {
            Properties floors = new Properties();
            floors.load(table);
            for (String library : new TreeSet<>(floors.stringPropertyNames())) {
                String[] entry = floors.getProperty(library).split(" ", -1);
                Jar jar = concerns(failure, entry[1]) ? find(library, entry[1]) : null;
                Jar leader = jar == null || entry.length < 3
                        ? null
                        : find(entry[2], floors.getProperty(entry[2]).split(" ", -1)[1]);
                if (jar != null && jar.isBelow(entry[0])) {
                    findings.add(jar.refusal("Sluice needs " + library + " " + entry[0]));
                } else if (jar != null && leader != null && jar.isBelow(leader.minor())) {
                    findings.add(jar.refusal(leader.path() + " needs " + library + " " + leader.minor()));
                }
            }
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
        return findings.isEmpty()
                ? failure
                : new TooOld(String.join("; ", findings) + ". Raise it in your build's dependency management", failure);
    }

    /** Whether a message or a throwing class has the first parts of the library's package. */
    private static boolean concerns(Throwable failure, String marker) {
        List<String> parts = List.of(marker.split("/", -1));
        String root = String.join(".", parts.subList(0, Math.min(3, parts.size() - 1)));
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
            StackTraceElement[] frames = cause.getStackTrace();
            if (String.valueOf(cause.getMessage()).replace('/', '.').contains(root)
                    || (frames.length > 0 && frames[0].getClassName().startsWith(root))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Jar find(String library, String marker) throws IOException {
        URL found = Floors.class.getClassLoader().getResource(marker + ".class");
        String address = String.valueOf(found);
        int end = address.lastIndexOf(".jar");
        if (found == null || end < 0) {
            return null;
        }
        String name = address.substring(address.lastIndexOf('/', end) + 1, end);
        String version =
                name.startsWith(library + "-") ? name.substring(library.length() + 1) : stated(found, library, name);
        return new Jar(address.substring(0, end).replaceFirst("^(jar:)?(file:)?", "") + ".jar", version);
    }

    /** The version of a jar whose name has none. Any other name may be that of many libraries merged. */
    private static String stated(URL found, String library, String name) throws IOException {
        Manifest manifest = name.endsWith(library) && found.openConnection() instanceof JarURLConnection jar
                ? jar.getManifest()
                : null;
        Attributes main = manifest == null ? new Attributes() : manifest.getMainAttributes();
        return String.valueOf(
                main.getOrDefault(Attributes.Name.IMPLEMENTATION_VERSION, main.getValue("Bundle-Version")));
    }

    private static int[] partsOf(String version) {
        Matcher numbers = VERSION.matcher(version);
        return numbers.lookingAt()
                ? Arrays.stream(numbers.group().split("\\.", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray()
                : new int[0];
    }
}
