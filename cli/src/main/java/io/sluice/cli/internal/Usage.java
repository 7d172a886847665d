package io.sluice.cli.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import io.sluice.OptionException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The commands as picocli sees them: for help, completion, and any line that {@link PlainArguments} leaves. */
final class Usage {

    private static final int WIDTH = 100;

    private final Map<String, Action> actions = new HashMap<>();
    private final IdentityHashMap<ArgSpec, Flag> flags = new IdentityHashMap<>();
    private final CommandLine root;

    /** Describes the command that is named first, or else all. */
    Usage(String firstWord) {
        root = describe("Reads datasets as typed columns, and writes verified Parquet.", List.of());
        root.setCommandName("sluice");
        for (String name : Commands.NAMES.contains(firstWord) ? List.of(firstWord) : Commands.NAMES) {
            Action action = Commands.named(name);
            actions.put(name, action);
            root.addSubcommand(name, describe(action.description(), action.flags()));
        }
        // A file name may start with @.
        root.setExpandAtFiles(false).setOverwrittenOptionsAllowed(false);
    }

    private CommandLine describe(String description, List<Flag> own) {
        CommandSpec command = CommandSpec.create();
        command.usageMessage()
                .description(description)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .width(WIDTH);
        for (Flag flag : Iterables.concat(own, Commands.commonFlags())) {
            ArgSpec spec = flag.names.isEmpty() ? operandsOf(flag) : optionOf(flag);
            flags.put(spec, flag);
            command.add(spec);
        }
        return new CommandLine(command.mixinStandardHelpOptions(true));
    }

    private static ArgSpec operandsOf(Flag flag) {
        boolean isList = flag.arity == Flag.Arity.MANY;
        return PositionalParamSpec.builder()
                .type(isList ? String[].class : String.class)
                .index(isList ? "0..*" : "0")
                .arity(isList ? "1..*" : "0..1")
                .required(isList)
                .paramLabel(flag.label)
                .description(flag.description)
                .build();
    }

    private static ArgSpec optionOf(Flag flag) {
        OptionSpec.Builder option =
                OptionSpec.builder(flag.names.toArray(String[]::new)).description(flag.description.replace("%", "%%"));
        if (flag.arity == Flag.Arity.NONE) {
            return option.type(Boolean.class).build();
        }
        option.paramLabel(flag.label).type(flag.arity == Flag.Arity.MANY ? String[].class : String.class);
        if (!Iterables.isEmpty(flag.candidates)) {
            option.completionCandidates(flag.candidates);
        }
        String bareText = flag.bareText;
        if (bareText != null) {
            // A flag that may stand alone must not swallow the input after it.
            option.arity("0..1").preprocessor((words, parent, self, info) -> {
                if (!"=".equals(info.get("separator"))) {
                    words.push(bareText);
                }
                return false;
            });
        }
        return option.build();
    }

    /** Does what a command line asks for, and tells whether it asked for anything. */
    boolean run(String[] args, Terminal terminal) {
        ParseResult parsed = parse(args);
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        Action action = actions.get(chosen.commandSpec().name());
        if (parsed.isVersionHelpRequested() || chosen.isVersionHelpRequested()) {
            terminal.println("sluice "
                    + requireNonNullElse(Usage.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        } else if (parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
            terminal.print(chosen.commandSpec().commandLine().getUsageMessage(Ansi.OFF));
            terminal.print(action == null ? "" : action.moreHelp());
        } else if (action != null) {
            StrayArguments.check(flags.values());
            action.run(terminal);
        } else {
            terminal.printError(root.getUsageMessage(Ansi.OFF).stripTrailing());
            return false;
        }
        return true;
    }

    private ParseResult parse(String[] args) {
        try {
            ParseResult parsed = root.parseArgs(args);
            flags.forEach((spec, flag) -> flag.values = textsOf(spec.getValue()));
            return parsed;
        } catch (ParameterException misuse) {
            throw explain(misuse);
        }
    }

    private static List<String> textsOf(@Nullable Object value) {
        if (value instanceof String[] texts) {
            return List.of(texts);
        }
        return value == null ? List.of() : List.of(value.toString());
    }

    /** Picocli's own messages repeat values, and any value may be a credential. */
    private static OptionException explain(ParameterException misuse) {
        CommandSpec command = misuse.getCommandLine().getCommandSpec();
        String problem = "a flag has a value that it does not take";
        if (misuse instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            if (word.startsWith("-")) {
                return OptionException.unknownOption(
                        "option",
                        word,
                        command.options().stream().map(OptionSpec::longestName).toList());
            }
            if (!command.subcommands().isEmpty()) {
                return OptionException.unknownOption("command", word, Commands.NAMES);
            }
            problem = "there is an argument too many";
        } else if (misuse instanceof OverwrittenOptionException repeated) {
            problem = nameOf(repeated.getOverwritten()) + " is given twice";
        } else if (misuse instanceof MissingParameterException missing) {
            ArgSpec first = missing.getMissing().get(0);
            problem = nameOf(first) + (first.isOption() ? " needs a value, " + first.paramLabel() : " is missing");
        } else if (misuse.getArgSpec() != null) {
            problem = nameOf(misuse.getArgSpec()) + " has a value that it does not take";
        }
        return new OptionException(problem + "; see " + command.qualifiedName() + " --help");
    }

    private static String nameOf(ArgSpec spec) {
        return spec instanceof OptionSpec option ? option.longestName() : spec.paramLabel();
    }

    String completionScript() {
        // Inputs are strings, since they may be globs or URLs, so picocli would turn the shell's file names off.
        return AutoComplete.bash("sluice", root).replace("compopt +o default", "compopt -o default");
    }
}
