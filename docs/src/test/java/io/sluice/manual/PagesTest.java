package io.sluice.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PagesTest {
    private static final Pattern SNIPPET = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
    private static final Pattern TEXT_OR_NOISE =
            Pattern.compile("(\"(?:[^\"\\\\\n]|\\\\.)*+\")|//.*|(?s:/\\*.*?\\*/)|@Override|\\s+");

    /** The code that the build runs snippets in. */
    private static final List<String> HOMES = List.of(
            "docs/src/test/java",
            "extensions/spark/src/test/java",
            "examples/custom-reader/src",
            "examples/custom-writer/src");

    private static String runCode;

    @BeforeAll
    static void readCode() throws IOException {
        StringBuilder code = new StringBuilder();
        for (String home : HOMES) {
            try (Stream<Path> files = Files.walk(Manual.ROOT.resolve(home))) {
                for (Path file :
                        files.filter(each -> each.toString().endsWith(".java")).toList()) {
                    code.append(essenceOf(Files.readString(file)));
                }
            }
        }
        runCode = code.toString();
    }

    /** Without layout and comments, and without the calls that move a location into a test's folder. */
    private static String essenceOf(String code) {
        return TEXT_OR_NOISE
                .matcher(code)
                .replaceAll(found -> found.group(1) == null ? "" : Matcher.quoteReplacement(found.group(1)))
                .replaceAll("here\\((\"[^\"]*\")\\)", "$1");
    }

    @ParameterizedTest
    @MethodSource("io.sluice.manual.Manual#pages")
    void everySnippetStandsInCodeThatIsRun(Path page) throws IOException {
        Stream<String> excerpts = SNIPPET.matcher(Files.readString(page))
                .results()
                .flatMap(snippet -> Splitter.on("// ...").splitToStream(snippet.group(1)));

        assertThat(excerpts.filter(excerpt -> !runCode.contains(essenceOf(excerpt))))
                .as("copy these into SnippetsTest")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("io.sluice.manual.Manual#pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(anchorsOf(target)).as(link.group()).contains(link.group(2));
            }
        }
    }

    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\w -]", "").strip().replace(' ', '-'))
                .map(anchor -> anchor.toLowerCase(Locale.ROOT))
                .toList();
    }
}
