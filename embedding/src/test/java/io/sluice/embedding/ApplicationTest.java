package io.sluice.embedding;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.example.app.Application;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs one application in a JVM of its own, deployed in each way. */
class ApplicationTest {
    private static final String MAIN = Application.class.getName();

    private record Run(int code, String out, String err) {
        List<String> results() {
            return out.lines().filter(line -> !line.startsWith("refused")).toList();
        }
    }

    @TempDir
    static Path dir;

    private static Path classes;
    private static Run usual;

    @BeforeAll
    static void runAsResolved() throws Exception {
        classes = Path.of(Application.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        usual = onClassPath(Jars.resolved());
    }

    private static String join(List<Path> paths, Path more) {
        return Stream.concat(paths.stream(), Stream.of(more))
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
    }

    private static Run onClassPath(List<Path> jars) throws Exception {
        return run("ALL-UNNAMED", "-cp", join(jars, classes), MAIN);
    }

    private static Run run(String nativeModules, String... arguments) throws Exception {
        Path folder = Files.createTempDirectory(dir, "run");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        if (Runtime.version().feature() >= 24) {
            command.addAll(List.of("--enable-native-access=" + nativeModules, "--sun-misc-unsafe-memory-access=allow"));
        }
        command.addAll(List.of(arguments));
        command.addAll(List.of(folder.toString(), Jars.ROOT.toString()));
        ProcessBuilder jvm = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        // The JVM announces these on standard error.
        jvm.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        int code = jvm.start().waitFor();
        return new Run(code, Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
    }

    private static void assertAsUsual(Run run) {
        assertThat(run.err()).isEmpty();
        assertThat(run.code()).isZero();
        assertThat(run.results()).isEqualTo(usual.results());
    }

    @Test
    void itPrintsNothingToStandardError() {
        assertThat(usual.err()).isEmpty();
        assertThat(usual.code()).isZero();
        assertThat(usual.results())
                .contains("{\"id\":0,\"fare\":2e23,\"tip\":0.0,\"zone\":\"zone 0\"}", "14", "derive []");
    }

    @ParameterizedTest
    @ValueSource(strings = {"floors", "spark-3.5", "spring-boot-3.0"})
    void itWorksBesideOldLibraries(String set) throws Exception {
        assertAsUsual(onClassPath(Jars.beside(Jars.set(set))));
    }

    @ParameterizedTest
    @CsvSource({"guava, 14.0.1, 30.0", "zstd-jni, 1.4.4-3, 1.5.2"})
    void belowAFloorTheErrorNamesTheJar(String library, String version, String floor) throws Exception {
        List<Path> old = Jars.set("below").stream()
                .filter(jar -> Jars.artifactOf(jar).equals(library))
                .toList();
        assertThat(onClassPath(Jars.beside(old)).err().lines().findFirst().orElseThrow())
                .contains("needs " + library + " " + floor + " or later", old.get(0) + " is " + version);
    }

    @Test
    void whereOnlyOnePartOfJacksonIsOldTheErrorNamesIt() throws Exception {
        List<Path> old = Jars.set("floors").stream()
                .filter(jar -> Jars.artifactOf(jar).equals("jackson-core"))
                .toList();
        assertThat(onClassPath(Jars.beside(old)).err().lines().findFirst().orElseThrow())
                .containsPattern("jackson-databind-[0-9.]+jar needs jackson-core .*jackson-core-2.13.0.jar is 2.13.0");
    }

    @Test
    void itWorksOnTheModulePathAndSaysWhatToOpen() throws Exception {
        Path module = Files.createDirectory(dir.resolve("module"));
        String modules = join(Jars.modular(), module);
        Path descriptor = Files.writeString(dir.resolve("module-info.java"), """
                module org.example.app {
                    requires io.sluice.lens;
                    opens org.example.app to io.sluice;
                }
                """);
        for (Map.Entry<String, byte[]> file :
                Jars.filesOf(classes, "org/example/.*").entrySet()) {
            Files.createDirectories(module.resolve(file.getKey()).getParent());
            Files.write(module.resolve(file.getKey()), file.getValue());
        }
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-p", modules, "-d", module.toString(), descriptor.toString()))
                .isZero();

        Run run = run(
                "com.github.luben.zstd_jni,org.xerial.snappy,org.lz4.java",
                "-p",
                modules,
                "-m",
                "org.example.app/" + MAIN);

        assertAsUsual(run);
        assertThat(run.out())
                .contains(
                        "add 'opens org.example.app.closed to io.sluice;' to the module-info.java of org.example.app");
    }

    @Test
    void itWorksInAJarThatKeptOneListingOfEachService() throws Exception {
        Path merged = dir.resolve("application.jar");
        Set<String> taken = new HashSet<>();
        List<Path> ours = new ArrayList<>(Jars.ours());
        // So that not even the local disk is listed.
        ours.sort(Comparator.reverseOrder());
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(merged)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            for (Path module : ours) {
                for (Map.Entry<String, byte[]> file :
                        Jars.filesOf(module, "(io|shaded|META-INF/services)/.*").entrySet()) {
                    if (taken.add(file.getKey())) {
                        out.putNextEntry(new ZipEntry(file.getKey()));
                        out.write(file.getValue());
                    }
                }
            }
        }
        List<Path> jars = new ArrayList<>(Jars.resolved());
        jars.removeAll(ours);
        jars.add(merged);

        Run run = onClassPath(jars);

        assertAsUsual(run);
        assertThat(run.out()).containsPattern("unknown reader 'npy'.*ServicesResourceTransformer");
        assertThat(usual.out()).contains("unknown reader 'npy'").doesNotContain("Transformer");
    }
}
