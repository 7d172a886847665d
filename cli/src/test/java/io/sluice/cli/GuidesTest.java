package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command after a {@code $} prints what stands below it. {@code -DrewriteTables} puts that there. */
class GuidesTest {
    private static final Pattern COMMAND = Pattern.compile("(?m)^\\$ sluice ((?:.*\\\\\n)*.*\n)(?:(?!\\$ |```).*\n)*");

    /** A summary's sizes depend on the codecs' versions, and its times on the machine. */
    private static final Pattern AMOUNTS = Pattern.compile("(?m), [\\d.]+ [kM]?B( from .*)?$");

    @ParameterizedTest
    @ValueSource(strings = {"README", "docs/guide-training", "docs/guide-robots", "docs/guide-viewer"})
    void commandsPrintWhatThePageShows(String name, @TempDir Path folder) throws IOException {
        Path page = Path.of("../" + name + ".md");
        String shown = Files.readString(page);
        Shell shell = new Shell(folder);

        String real = COMMAND.matcher(shown).replaceAll(command -> {
            Run run = shell.run(command.group(1));
            assertThat(run.code()).as(run.err()).isZero();
            return Matcher.quoteReplacement("$ sluice " + command.group(1) + run.err() + run.out());
        });

        assertThat(shown).containsPattern(COMMAND);
        if (System.getProperty("rewriteTables") != null && !steady(shown).equals(steady(real))) {
            Files.writeString(page, real);
        }
        assertThat(steady(Files.readString(page))).isEqualTo(steady(real));
    }

    private static String steady(String page) {
        return AMOUNTS.matcher(page).replaceAll("");
    }
}
