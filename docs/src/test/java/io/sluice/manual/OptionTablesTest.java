package io.sluice.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.RobotOptions;
import io.sluice.RollOptions;
import io.sluice.WriteOptions;
import io.sluice.spi.Plugin;
import io.sluice.spi.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The table under each {@code <!-- options: OWNER -->} comes from the declared options. {@code -DrewriteTables} redoes them. */
class OptionTablesTest {
    private static final Pattern TABLE = Pattern.compile("<!-- options: (.*) -->\n(\\|.*\n)*");
    private static final Map<String, List<Option<?>>> OPTIONS = optionsByOwner();

    private static Map<String, List<Option<?>>> optionsByOwner() {
        Map<String, List<Option<?>>> options = new HashMap<>(Map.of(
                "every reader",
                ReadOptions.all(),
                "every writer",
                WriteOptions.all(),
                "every encoder",
                FileOptions.all(),
                "compression",
                FileOptions.ofCompression(),
                "rolling",
                RollOptions.all(),
                "robot rows",
                RobotOptions.all()));
        Plugins plugins = Plugins.load();
        Map<String, List<? extends Plugin>> kinds =
                Map.of("reader", plugins.readers(), "writer", plugins.writers(), "storage", plugins.storages());
        kinds.forEach((kind, all) -> all.forEach(plugin -> options.put(kind + " " + plugin.name(), plugin.options())));
        return options;
    }

    @ParameterizedTest
    @MethodSource("io.sluice.manual.Manual#pages")
    void tablesAreCurrent(Path page) throws IOException {
        String current = TABLE.matcher(Files.readString(page))
                .replaceAll(table -> Matcher.quoteReplacement(tableOf(table.group(1))));
        if (System.getProperty("rewriteTables") != null) {
            Files.writeString(page, current);
        }
        assertThat(Files.readString(page)).as("run mvn verify -DrewriteTables").isEqualTo(current);
    }

    @Test
    void everyOptionIsInSomeTable() throws IOException {
        List<Option<?>> shown = new ArrayList<>();
        for (Path page : Manual.pages()) {
            TABLE.matcher(Files.readString(page)).results().forEach(table -> shown.addAll(OPTIONS.get(table.group(1))));
        }
        assertThat(OPTIONS).containsKeys("reader lance", "storage s3", "writer parquet");
        OPTIONS.forEach((owner, options) -> assertThat(options)
                .filteredOn(option -> !shown.contains(option))
                .extracting(Option::name)
                .as(owner)
                .isEmpty());
    }

    private static String tableOf(String owner) {
        assertThat(OPTIONS).containsKey(owner);
        return "<!-- options: " + owner + " -->\n| Option | Value | Default | Meaning |\n| --- | --- | --- | --- |\n"
                + OPTIONS.get(owner).stream().map(OptionTablesTest::rowOf).collect(joining());
    }

    private static String rowOf(Option<?> option) {
        String byDefault = option.defaultValue().map(OptionTablesTest::spell).orElse("");
        String meaning = option.description().replaceAll("[|<*]", "\\\\$0");
        return "| " + String.join(" | ", code(option.name()), code(option.valueHint()), code(byDefault), meaning)
                + " |\n";
    }

    private static String code(String text) {
        return text.isEmpty() ? "" : "`" + text.replace("|", "\\|") + "`";
    }

    private static String spell(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(String::valueOf).collect(joining(","));
        }
        if (value instanceof Map<?, ?> entries && entries.isEmpty()) {
            return "";
        }
        return value instanceof Enum<?> ? value.toString().toLowerCase(Locale.ROOT) : value.toString();
    }
}
