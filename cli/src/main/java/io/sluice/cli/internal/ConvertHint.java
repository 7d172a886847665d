package io.sluice.cli.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.spi.Messages;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code convert} command that {@code inspect} ends with, ready to be pasted into a shell. */
final class ConvertHint {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");
    private static final Pattern SECRET = Pattern.compile("(?i)storage|token|secret|password|credential|cryption");

    private ConvertHint() {}

    /**
     * @param given the user's {@code KEY=VALUE} options, which stay
     * @param advised the reader's, for the keys that were not given
     */
    static String of(List<String> inputs, @Nullable String format, List<String> given, List<String> advised) {
        List<String> words = new ArrayList<>(List.of("sluice", "convert"));
        inputs.stream().map(ConvertHint::operand).forEach(words::add);
        if (format != null) {
            words.addAll(List.of("--format", format));
        }
        for (String option : given) {
            String key = keyOf(option);
            words.addAll(List.of("-r", SECRET.matcher(key).find() ? key + "=..." : option));
        }
        advised.stream()
                .filter(option -> given.stream().noneMatch(own -> isSame(keyOf(own), keyOf(option))))
                .forEach(option -> words.addAll(List.of("-r", option)));
        words.addAll(List.of("-o", outputFor(inputs.get(0))));
        return words.stream().map(ConvertHint::quoted).collect(joining(" "));
    }

    private static String keyOf(String option) {
        return option.substring(0, option.indexOf('='));
    }

    private static boolean isSame(String key, String other) {
        return key.replaceAll("[-_\\s]", "").equalsIgnoreCase(other.replaceAll("[-_\\s]", ""));
    }

    private static String operand(String input) {
        if (input.matches("(?is)https?://.*")) {
            return Messages.location(input);
        }
        return input.length() > 1 && input.startsWith("-") ? "./" + input : input;
    }

    /** A free name in the working folder, or beside an input that holds that. A version's folder takes its dataset's name. */
    private static String outputFor(String input) {
        Path here = Path.of("").toAbsolutePath();
        Optional<Path> around = Optional.of(new File(input))
                .filter(File::isDirectory)
                .map(folder -> folder.toPath().toAbsolutePath().normalize())
                .filter(here::startsWith);
        String place = around.map(Path::getParent)
                .map(parent -> here.relativize(parent) + "/")
                .orElse("");
        String stem = Messages.location(around.map(Path::toString).orElse(input))
                .replaceFirst("(/\\d+(\\.\\d+)+)?/*$", "")
                .replaceFirst(".*/", "")
                .replaceFirst("\\..*", "");
        String name = stem.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_ -]*") ? stem : "out";
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> place + name + (number == 1 ? "" : "-" + number) + ".parquet")
                .filter(candidate -> !new File(candidate).exists())
                .findFirst()
                .orElseThrow();
    }

    private static String quoted(String word) {
        if (PLAIN.matcher(word).matches()) {
            return word;
        }
        if (Messages.printable(word).equals(word)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        return "$'" + Messages.printable(word.replace("\\", "\\\\").replace("'", "\\'")) + "'";
    }
}
