package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real jars, compiled here, as a stranger would ship them. */
class PluginJarsTest {
    private static final String READER = """
            import io.sluice.data.Block;
            import io.sluice.data.Column;
            import io.sluice.data.Field;
            import io.sluice.data.Schema;
            import io.sluice.data.Type;
            import io.sluice.spi.BlockStream;
            import io.sluice.spi.FileFormat;
            import io.sluice.spi.FilePart;
            import io.sluice.spi.Input;
            import io.sluice.spi.ReadRequest;
            import io.sluice.spi.Reader;
            import io.sluice.spi.RowFilter;
            import io.sluice.spi.Source;
            import java.util.List;

            public class %1$s implements Reader {
                public String name() { return "%2$s"; }
                public List<String> extensions() { %3$s }
                public Source open(ReadRequest request) { return Source.ofFiles(request, new Sizes()); }

                static class Sizes implements FileFormat {
                    public Schema schema(Input file) { return Schema.of(Field.of("size", Type.INT64)); }
                    public BlockStream read(FilePart part, RowFilter filter) {
                        Column size = Column.of(Type.INT64, List.of(part.file().size()));
                        return BlockStream.of(List.of(Block.of(schema(part.file()), size)));
                    }
                }
            }
            """;

    @TempDir
    Path dir;

    private Path plugins;
    private Path input;

    @BeforeEach
    void installAGoodJar() throws IOException {
        plugins = Files.createDirectory(dir.resolve("plugins"));
        input = Files.writeString(dir.resolve("a.sized"), "abc");
        jar("good.jar", "Good", "sizes", "return List.of(\".sized\");");
    }

    private void jar(String file, String className, String name, String extensions) throws IOException {
        Path classes = Files.createTempDirectory(dir, "classes");
        Path source =
                Files.writeString(classes.resolve(className + ".java"), READER.formatted(className, name, extensions));
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source);
        pack(file, className, classes);
    }

    private void pack(String file, String className, Path classes) throws IOException {
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve("io.sluice.spi.Reader"),
                className);
        tool("jar", "cf", plugins.resolve(file), "-C", classes, ".");
    }

    private static void tool(String name, Object... arguments) {
        String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    /** A reader whose extension comes from its library, which has the name of a class of Guava's. */
    private void pluginWithLibrary(String subfolder, String className, String version) throws IOException {
        Path library = Files.createTempDirectory(dir, "library");
        Path source = Files.writeString(library.resolve("Strings.java"), """
                package com.google.common.base;
                public class Strings { public static String %1$s() { return ".%1$s"; } }
                """.formatted(version));
        tool("javac", "-proc:none", "-d", library, source);
        Files.writeString(library.resolve("version.txt"), version);
        Path folder = Files.createDirectories(plugins.resolve(subfolder));
        tool("jar", "cf", folder.resolve("library.jar"), "-C", library, ".");

        Path classes = Files.createTempDirectory(dir, "classes");
        String extensions = """
                try (var in = Thread.currentThread().getContextClassLoader().getResourceAsStream("version.txt")) {
                    return List.of(com.google.common.base.Strings.%s() + new String(in.readAllBytes()));
                } catch (java.io.IOException e) { throw new IllegalStateException(e); }
                """.formatted(version);
        Path reader = Files.writeString(
                classes.resolve(className + ".java"), READER.formatted(className, version, extensions));
        tool(
                "javac",
                "-proc:none",
                "-cp",
                library + File.pathSeparator + System.getProperty("java.class.path"),
                reader);
        pack(subfolder + "/plugin.jar", className, classes);
    }

    @Test
    void eachSubfolderHasItsOwnVersionOfALibraryThatSluiceShipsToo() throws IOException {
        pluginWithLibrary("first", "First", "one");
        pluginWithLibrary("second", "Second", "two");
        Files.move(
                plugins.resolve("second/library.jar"),
                Files.createDirectory(plugins.resolve("second/lib")).resolve("library.jar"));

        for (String name : List.of("a.oneone", "a.twotwo", "a.sized")) {
            Run run = cat(Files.writeString(dir.resolve(name), "abc"));
            assertThat(run.err()).isEmpty();
            assertThat(run.out()).isEqualTo("{\"size\":3}\n");
        }
    }

    @Test
    void aSubfolderDoesNotSeeAnothersLibraries() throws IOException {
        pluginWithLibrary("first", "First", "one");
        pluginWithLibrary("second", "Second", "one");
        Files.delete(plugins.resolve("second/library.jar"));
        assertThat(cat(Files.writeString(dir.resolve("a.oneone"), "abc")))
                .satisfies(run -> assertThat(run.out()).isEqualTo("{\"size\":3}\n"))
                .satisfies(run -> assertThat(run.err()).contains("Second", "second/plugin.jar", "could not be loaded"));
    }

    private Run cat(Path file) {
        return Run.of("cat", file, "--plugin-path", plugins);
    }

    @Test
    void aReaderGetsDetectionFiltersAndHelp() {
        assertThat(Run.output("cat", dir + "/*.sized", "--where", "size > 2", "--plugin-path", plugins))
                .isEqualTo("{\"size\":3}\n");
        assertThat(Run.output("cat", "--help", "--plugin-path", plugins)).containsPattern("Readers: .*sizes");
        assertThat(Run.output("cat", "--help", "--format", "sizes", "--plugin-path", plugins))
                .contains("sizes reader", "maxRows=N");
    }

    @Test
    void twoPluginsWithOneNameAreAnErrorNamingBothJars() throws IOException {
        jar("rival.jar", "Rival", "sizes", "return List.of();");
        Run run = cat(input);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("'sizes' is claimed by both", "good.jar", "rival.jar");
        assertThat(Run.of("plugins", "--plugin-path", plugins).err()).contains("good.jar", "rival.jar");
        assertThat(cat(Files.writeString(dir.resolve("a.csv"), "x\n1\n")).out()).isEqualTo("{\"x\":1}\n");
    }

    @Test
    void twoVersionsOfOneJarAreReported() throws IOException {
        Files.copy(plugins.resolve("good.jar"), plugins.resolve("good2.jar"));
        assertThat(cat(input).err()).contains("Good is in both", "good.jar", "good2.jar");
    }

    @Test
    void brokenJarsAreNamedAndLeaveTheGoodOneWorking() throws IOException {
        Files.write(plugins.resolve("cut.jar"), Arrays.copyOf(Files.readAllBytes(plugins.resolve("good.jar")), 300));
        pack("empty.jar", "Absent", Files.createTempDirectory(dir, "classes"));
        jar("faulty.jar", "Faulty", "faulty", "throw new NoClassDefFoundError(\"some/Library\");");
        Path garbled = Files.createTempDirectory(dir, "classes");
        Files.writeString(garbled.resolve("Garbled.class"), "not a class");
        pack("garbled.jar", "Garbled", garbled);

        Run run = cat(input);

        assertThat(run.code()).isZero();
        assertThat(run.out()).isEqualTo("{\"size\":3}\n");
        assertThat(run.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("cut.jar", "not a readable jar"),
                        line -> assertThat(line).contains("empty.jar", "Absent"),
                        line -> assertThat(line).contains("faulty.jar", "some/Library"),
                        line -> assertThat(line).contains("garbled.jar", "ClassFormatError"));
    }
}
