package io.sluice.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.support.bytes.Floors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Every call into a library exists in its old versions, whether or not a test makes it. */
class LinkageTest {
    /** Those that are tried, and done without. */
    private static final String OPTIONAL =
            ".*/JsonNodes -> .*StreamReadConstraints.*|.*/ZstdFrames -> .* setWindowLog.*"
                    + "|.*/Compression.* -> .* setLongMax.*|.*/ExactFloats -> .*NumberTypeFP .*|.*/BatchHeader -> .* variadicBufferCounts.*";

    private static final List<Reference> TO_LIBRARIES = new ArrayList<>();

    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();

    @BeforeAll
    static void findReferences() throws IOException {
        for (Path module : Jars.ours()) {
            Reference.allIn(module).stream()
                    .filter(reference -> !reference.owner().matches("(java|javax|io/sluice)/.*"))
                    .forEach(TO_LIBRARIES::add);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"floors", "spark-3.5", "spring-boot-3.0"})
    void everyReferenceResolves(String set) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path jar : Jars.beside(Jars.set(set))) {
            urls.add(jar.toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThat(TO_LIBRARIES).hasSizeGreaterThan(1000);
            assertThat(TO_LIBRARIES.stream()
                            .filter(reference -> !has(loader, reference.owner(), reference.member()))
                            .map(Reference::toString)
                            .filter(reference -> !reference.matches(OPTIONAL)))
                    .isEmpty();
        }
    }

    private boolean has(ClassLoader loader, String owner, String member) {
        ClassNode type =
                classes.computeIfAbsent(owner, name -> read(loader, name)).orElse(null);
        if (type == null || member.isEmpty()) {
            return type != null;
        }
        return type.methods.stream().anyMatch(method -> member.equals(method.name + method.desc))
                || type.fields.stream().anyMatch(field -> member.equals(field.name + field.desc))
                || (!member.startsWith("<init>")
                        && ((type.superName != null && has(loader, type.superName, member))
                                || type.interfaces.stream().anyMatch(name -> has(loader, name, member))));
    }

    private static Optional<ClassNode> read(ClassLoader loader, String name) {
        try (InputStream in = loader.getResourceAsStream(name + ".class")) {
            if (in == null) {
                return Optional.empty();
            }
            ClassNode type = new ClassNode();
            new ClassReader(in).accept(type, ClassReader.SKIP_CODE);
            return Optional.of(type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void theFloorsAreTheVersionsThatAreTestedAndThatTheManualStates() throws IOException {
        Properties floors = new Properties();
        try (InputStream in = Floors.class.getResourceAsStream("floors.properties")) {
            floors.load(in);
        }
        String manual = Files.readString(Jars.ROOT.resolve("docs/embedding.md"), UTF_8);
        List<Path> tested = Jars.beside(Jars.set("floors"));
        for (String library : floors.stringPropertyNames()) {
            String floor = floors.getProperty(library).replaceFirst(" .*", "");
            assertThat(manual).containsPattern("`" + library + "`[^|]*\\| " + floor + " \\|");
            assertThat(tested.stream().filter(jar -> Jars.artifactOf(jar).equals(library)))
                    .allMatch(jar -> jar.getFileName().toString().startsWith(library + "-" + floor));
        }
    }
}
