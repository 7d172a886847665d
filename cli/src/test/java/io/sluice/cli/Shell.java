package io.sluice.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs the manual's commands as if from the project's root, but writes into another folder. */
final class Shell {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^\\s\\\\]+)");

    /** A whole word, a string of SQL, or an option's value that has an extension. */
    private static final Pattern LOCATION = Pattern.compile("(?<=^|')[\\w.-]+(/[^']*)?(?=$|')|(?<==)\\w+\\.\\w+$");

    private static final Pattern COPY_TO = Pattern.compile(" TO '(.*?)'");

    private static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    private final Path folder;
    private final List<String> outputs = new ArrayList<>();

    Shell(Path folder) {
        this.folder = folder;
    }

    void write(String name, String text) throws IOException {
        outputs.add(name);
        Files.writeString(folder.resolve(name), text);
    }

    Run run(String command) throws IOException, SQLException {
        List<String> words = WORD.matcher(command.replaceFirst("\\s+# .*", ""))
                .results()
                .map(word -> requireNonNullElse(word.group(1), requireNonNullElse(word.group(2), word.group())))
                .toList();
        return switch (words.get(0)) {
            case "sluice" -> sluice(words.subList(1, words.size()));
            case "duckdb" -> duckDb(words.get(words.indexOf("-c") + 1));
            case "mvn" -> pack(words.get(words.indexOf("-f") + 1));
            default -> throw new IllegalArgumentException(command);
        };
    }

    private Run sluice(List<String> words) {
        if (words.contains("-o") && !words.contains("-")) {
            outputs.add(words.get(words.indexOf("-o") + 1).replaceFirst("/$", ""));
        }
        Run run = Run.of(words.stream().map(this::placed).toArray());
        return new Run(run.code(), asAtRoot(run.out()), asAtRoot(run.err()));
    }

    private Run duckDb(String sql) throws SQLException {
        COPY_TO.matcher(sql).results().forEach(copy -> outputs.add(copy.group(1)));
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(placed(sql));
        }
        return new Run(0, "", "");
    }

    /** Makes an example's jar with the JDK alone, since Maven would need the modules installed. */
    private Run pack(String project) throws IOException {
        Path main = Path.of("..", project, "src/main");
        String classes = Files.createTempDirectory(folder, "classes").toString();
        try (Stream<Path> files = Files.walk(main.resolve("java"))) {
            Stream<String> flags = Stream.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes);
            Stream<String> sources = files.filter(Files::isRegularFile).map(Path::toString);
            tool("javac", Stream.concat(flags, sources).toArray(String[]::new));
        }
        outputs.add(project + "/target");
        Path jar = Files.createDirectories(folder.resolve(project + "/target")).resolve("plugin.jar");
        tool("jar", "cf", jar.toString(), "-C", classes, ".", "-C", main + "/resources", ".");
        return new Run(0, "", "");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    Path lastOutput() {
        return folder.resolve(outputs.get(outputs.size() - 1));
    }

    private String placed(String word) {
        return LOCATION.matcher(word).replaceAll(found -> {
            String location = found.group();
            if (outputs.stream().anyMatch(output -> (location + "/").startsWith(output + "/"))) {
                return Matcher.quoteReplacement(folder + "/" + location);
            }
            return location.matches("(examples|extensions)/.*") ? "../$0" : "$0";
        });
    }

    private String asAtRoot(String text) {
        return text.replace(folder + "/", "")
                .replace("../examples/", "examples/")
                .replace(ROOT + "/", "");
    }
}
