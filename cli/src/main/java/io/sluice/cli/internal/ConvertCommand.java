package io.sluice.cli.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Amounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

final class ConvertCommand extends ReadingAction {
    private final Flag output = Flag.output(
            "OUTPUT",
            "The file to write, a folder with a final slash, or - for standard output. Only the examples layout has a default.");
    private final Flag format = new Flag(
            List.of("--to"), Flag.Arity.ONE, "WRITER", "The writer, such as jsonl, if the output's name does not say.");
    private final RowFlags rowFlags = new RowFlags();
    private OptionFlags options = new OptionFlags(List.of());

    @Override
    public String description() {
        return "Writes a file or a folder/ of shards: Parquet, or the format that its name asks for. A failure leaves the old output.";
    }

    /** Each option of each writer is a flag. */
    @Override
    public List<Flag> flags() {
        List<Flag> flags = new ArrayList<>(super.flags());
        flags.add(output);
        flags.add(format);
        flags.addAll(rowFlags.flags());
        options = new OptionFlags(ImmutableList.copyOf(Iterables.concat(flags, Commands.commonFlags())));
        // Of two options with one name, the first describes the flag, and Parquet is the default.
        List<Writer> writers = new ArrayList<>(Plugins.load().writers());
        writers.sort(Comparator.comparing(writer -> !writer.name().equals("parquet")));
        WriteOptions.all().forEach(options::add);
        for (Writer writer : writers) {
            writer.options().forEach(options::add);
            // Those of robots have --robot.
            writer.commonOptions().stream()
                    .filter(option -> !RobotOptions.all().contains(option))
                    .forEach(options::add);
        }
        flags.addAll(options.flags());
        return flags;
    }

    @Override
    public void run(Terminal terminal) {
        String target = output.value();
        if ("".equals(target)) {
            throw new OptionException("-o takes a file name, or - for standard output");
        }
        Setting[] settings = options.given().toArray(Setting[]::new);
        String writer = format.value();
        if (writer != null && target == null) {
            throw new OptionException("there is no output; name a file or a folder/ with --output");
        }
        Pipeline rows = rowFlags.pipeline(this, terminal);
        if ("-".equals(target)) {
            if (writer == null) {
                throw new OptionException("-o - has no name to tell the format by; give one, as in --to csv");
            }
            try (StandardOutput out = new StandardOutput(terminal)) {
                rows.writeAs(writer, out, settings);
            }
            return;
        }
        WriteResult result;
        if (target == null) {
            result = rows.writeParquet(settings);
        } else {
            result = writer == null ? rows.write(target, settings) : rows.writeAs(writer, target, settings);
        }
        if (!result.files().isEmpty()
                || Stream.of(settings).anyMatch(setting -> setting.name().equals(FileOptions.APPEND.name()))) {
            terminal.println(Messages.printable(requireNonNullElse(target, result.output())) + ": "
                    + summary(result, terminal.bytesRead(), terminal.seconds()));
        }
        for (String note : result.notes()) {
            terminal.println(note);
        }
    }

    private static String summary(WriteResult result, long bytesRead, double seconds) {
        String size = Amounts.count(result.rows(), "row")
                + (result.files().size() > 1
                        ? " in " + Amounts.count(result.files().size(), "file")
                        : "")
                + (result.rejected() > 0 ? " (" + Amounts.count(result.rejected()) + " rejected)" : "") + ", "
                + Amounts.bytes(result.bytes());
        if (bytesRead == 0 || result.bytes() == 0) {
            return String.format(Locale.ROOT, "%s, in %.1f s (%s rows/s)", size, seconds, Amounts.count((long)
                    (result.rows() / seconds)));
        }
        double ratio = (double) bytesRead / result.bytes();
        return String.format(
                Locale.ROOT,
                "%s from %s (ratio %.2f), in %.1f s (%s/s)",
                size,
                Amounts.bytes(bytesRead),
                ratio,
                seconds,
                Amounts.bytes((long) (bytesRead / seconds)));
    }
}
