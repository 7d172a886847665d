package io.sluice.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The class paths that the POM has gathered. Before the package phase, Sluice's modules are folders of classes. */
final class Jars {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private static final Path LIBRARIES = Path.of(System.getProperty("libraries"));

    private Jars() {}

    /** What an application gets by depending on Sluice. */
    static List<Path> resolved() throws IOException {
        return Stream.of(Files.readString(LIBRARIES.resolve("class-path.txt")).split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    static List<Path> ours() throws IOException {
        return resolved().stream()
                .filter(path -> Files.isDirectory(path) || artifactOf(path).startsWith("sluice-"))
                .toList();
    }

    static List<Path> modular() throws IOException {
        assumeTrue(
                System.getProperty("descriptor.phase").equals("package")
                        && ours().stream().allMatch(Files::isRegularFile),
                "only packaged jars have descriptors");
        return resolved();
    }

    static List<Path> set(String name) throws IOException {
        try (Stream<Path> jars = Files.list(LIBRARIES.resolve(name))) {
            return jars.sorted().toList();
        }
    }

    /** As {@link #resolved}, where the application's own versions have won. */
    static List<Path> beside(List<Path> own) throws IOException {
        List<String> taken = own.stream().map(Jars::artifactOf).toList();
        List<Path> all = new ArrayList<>(own);
        resolved().stream().filter(jar -> !taken.contains(artifactOf(jar))).forEach(all::add);
        return all;
    }

    static String artifactOf(Path jar) {
        return jar.getFileName().toString().replaceFirst("-[0-9].*", "");
    }

    /** The files of a jar or a folder whose names match. */
    static Map<String, byte[]> filesOf(Path entry, String pattern) throws IOException {
        try (FileSystem zip = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry)) {
            Path root = zip == null ? entry : zip.getPath("/");
            Map<String, byte[]> files = new LinkedHashMap<>();
            try (Stream<Path> all = Files.walk(root)) {
                for (Path file : all.filter(Files::isRegularFile).toList()) {
                    String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                    if (name.matches(pattern)) {
                        files.put(name, Files.readAllBytes(file));
                    }
                }
            }
            return files;
        }
    }

    /** The classes that a module's listings name, by their service. */
    static Map<String, List<String>> pluginsOf(Path module) throws IOException {
        Map<String, List<String>> plugins = new LinkedHashMap<>();
        filesOf(module, "META-INF/services/io\\.sluice.*")
                .forEach((name, text) -> plugins.put(
                        name.substring(name.lastIndexOf('/') + 1),
                        new String(text, UTF_8)
                                .lines()
                                .filter(line -> line.startsWith("io."))
                                .toList()));
        return plugins;
    }
}
