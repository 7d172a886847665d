package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each command after a {@code $} prints what stands below it. {@code -DrewriteTables} puts that there. */
class GuidesTest {
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ ((?:.*\\\\\n)*.*\n)(?:(?!\\$ |```).*\n)*");
    private static final Pattern UNRUN = Pattern.compile("(?m)^```sh\n(?:(?!```).*\n)*?(?:\\./)?sluice .*");

    /** A summary's sizes depend on the codecs' versions, and its times on the machine. */
    private static final Pattern AMOUNTS = Pattern.compile("(?m), [\\d.]+ [kM]?B( from .*)?$");

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../docs"))) {
            return Stream.concat(files, Stream.of(Path.of("../README.md")))
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsPrintWhatThePageShows(Path page, @TempDir Path folder) throws Exception {
        String shown = Files.readString(page);
        Shell shell = new Shell(folder);
        shell.write("grasps.keys", "footer=" + "0f".repeat(32) + "\nsecret=" + "a5".repeat(32));

        StringBuilder real = new StringBuilder();
        Matcher command = COMMAND.matcher(shown);
        while (command.find()) {
            Run run = shell.run(command.group(1));
            assertThat(run.code()).as(command.group(1) + run.err()).isZero();
            command.appendReplacement(real, "\\$ $1" + Matcher.quoteReplacement(run.err() + run.out()));
        }
        command.appendTail(real);

        if (System.getProperty("rewriteTables") != null && !steady(shown).equals(steady(real))) {
            Files.writeString(page, real);
        }
        assertThat(steady(Files.readString(page))).isEqualTo(steady(real));
    }

    /** The recipes have a test of their own, and the README's first command builds the launcher. */
    @ParameterizedTest
    @MethodSource("pages")
    void noCommandIsLeftUnrun(Path page) throws IOException {
        if (!page.endsWith("lerobot-recipes.md") && !page.endsWith("README.md")) {
            assertThat(Files.readString(page)).doesNotContainPattern(UNRUN);
        }
    }

    private static String steady(CharSequence page) {
        return AMOUNTS.matcher(page).replaceAll("");
    }
}
