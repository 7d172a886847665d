package io.sluice.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs the manual's commands as if from the project's root, but writes into another folder. */
final class Shell {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|([^\\s\\\\]+)");

    private final Path folder;
    private final List<String> outputs = new ArrayList<>();

    Shell(Path folder) {
        this.folder = folder;
    }

    /** Takes what follows {@code sluice}. */
    Run run(String command) {
        List<String> words = WORD.matcher(command)
                .results()
                .map(word -> requireNonNullElse(word.group(1), word.group(2)))
                .toList();
        if (words.contains("-o")) {
            outputs.add(words.get(words.indexOf("-o") + 1).replaceFirst("/$", ""));
        }
        Run run = Run.of(words.stream().map(this::placed).toArray());
        return new Run(run.code(), asAtRoot(run.out()), asAtRoot(run.err()));
    }

    Path lastOutput() {
        return folder.resolve(outputs.get(outputs.size() - 1));
    }

    private String placed(String word) {
        if (word.startsWith("examples/")) {
            return "../" + word;
        }
        return outputs.stream().anyMatch(output -> (word + "/").startsWith(output + "/")) ? folder + "/" + word : word;
    }

    private String asAtRoot(String text) {
        return text.replace(folder + "/", "").replace("../examples/", "examples/");
    }
}
