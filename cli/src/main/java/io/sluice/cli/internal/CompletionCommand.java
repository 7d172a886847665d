package io.sluice.cli.internal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(description = "Prints completion for bash and zsh: source <(sluice completion)")
final class CompletionCommand implements Action {
    private @Nullable CommandSpec spec;

    @Override
    public void describe(CommandSpec own) {
        spec = own;
    }

    @Override
    public void run(Terminal terminal) {
        String script = AutoComplete.bash("sluice", requireNonNull(spec).root().commandLine());
        // Inputs are strings, since they may be globs or URLs, so picocli would turn the shell's file names off.
        terminal.print(script.replace("compopt +o default", "compopt -o default"));
    }
}
