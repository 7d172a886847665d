package io.sluice.cli.internal;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.sluice.CheckException;
import io.sluice.OptionException;
import io.sluice.SluiceException;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Amounts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code sluice} command. */
public final class Main {
    private static final int DATA_ERROR = 1;
    private static final int USAGE_ERROR = 2;

    private final Terminal terminal;
    private final boolean debug;

    private Main(Terminal terminal, boolean debug) {
        this.terminal = terminal;
        this.debug = debug;
    }

    public static void main(String[] args) {
        prepare(args);
        System.exit(run(
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Integer.getInteger("sluice.progressWidth", 0),
                args));
    }

    static void prepare(String[] args) {
        Thread.currentThread().setContextClassLoader(BuiltInListings.over(Main.class.getClassLoader()));
        Preload.start(args);
    }

    /**
     * Runs one command, and returns its exit code.
     *
     * @param progressWidth the columns of the terminal that standard error goes to, or 0 if it is none
     */
    public static int run(OutputStream out, OutputStream err, int progressWidth, String... args) {
        Main main =
                new Main(new Terminal(out, err, progressWidth), List.of(args).contains(Commands.DEBUG));
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try {
            Thread.currentThread().setContextClassLoader(PluginPath.loaderFor(args, original, main.terminal::warning));
            return main.execute(args);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
            return main.report(e);
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    private int execute(String[] args) {
        String first = args.length == 0 ? "" : args[0];
        if (Commands.NAMES.contains(first)) {
            Action action = Commands.named(first);
            List<Flag> flags = action.flags();
            if (PlainArguments.parse(List.of(args).subList(1, args.length), flags)) {
                StrayArguments.check(flags);
                action.run(terminal);
                return 0;
            }
        }
        return new Usage(first).run(args, terminal) ? 0 : USAGE_ERROR;
    }

    private int report(Throwable failure) {
        if (failure instanceof Terminal.ClosedPipe) {
            return 0;
        }
        terminal.printError("sluice: "
                + (failure instanceof CheckException ? failure.getMessage() : printable(messageOf(failure))));
        if (debug) {
            terminal.printError(Throwables.getStackTraceAsString(failure)
                    .lines()
                    .map(line -> Messages.printable(line.replace("\t", "    ")))
                    .collect(joining("\n")));
        }
        return failure instanceof OptionException ? USAGE_ERROR : DATA_ERROR;
    }

    /** A message is one line, unless it ends in an excerpt with a caret under it. */
    private static String printable(String message) {
        Matcher excerpt = Pattern.compile("(?s)(.*)\n(  [^\n]*)\n( +\\^)").matcher(message);
        return excerpt.matches()
                ? Messages.printable(excerpt.group(1)) + "\n" + Messages.printable(excerpt.group(2)) + "\n"
                        + excerpt.group(3)
                : Messages.printable(message);
    }

    private static String messageOf(Throwable failure) {
        if (Throwables.getRootCause(failure) instanceof OutOfMemoryError) {
            return "out of memory with a heap of "
                    + Amounts.bytes(Runtime.getRuntime().maxMemory())
                    + "; raise it, as in JAVA_OPTS=-Xmx4g, or use fewer --workers";
        }
        if (failure instanceof StackOverflowError) {
            return "the data or a pattern nests too deeply for the stack; raise it, as in JAVA_OPTS=-Xss64m";
        }
        return failure instanceof SluiceException
                ? String.valueOf(failure.getMessage())
                : "unexpected failure: " + failure + "; --debug shows where";
    }
}
