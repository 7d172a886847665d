package io.sluice.cli.internal;

import com.google.common.base.CaseFormat;
import com.google.common.base.Splitter;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(description = "Writes one Parquet file, or JSON Lines for .jsonl. A failure leaves nothing behind.")
final class ConvertCommand extends ReadingAction {
    private final OptionSpec output = OptionSpec.builder("-o", "--output")
            .paramLabel("FILE")
            .type(String.class)
            .required(true)
            .description("The file to write.")
            .build();
    private final Map<String, OptionSpec> flagByOption = new LinkedHashMap<>();

    /** Each option of each writer is a flag. */
    @Override
    public void describe(CommandSpec spec) {
        spec.addOption(output);
        List<Option<?>> options = new ArrayList<>(WriteOptions.all());
        Plugins.load().writers().forEach(writer -> options.addAll(writer.options()));
        for (Option<?> option : options) {
            String name = "--" + CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, option.name());
            if (spec.findOption(name) == null) {
                boolean isSwitch =
                        option.defaultValue().filter(Boolean.class::isInstance).isPresent();
                OptionSpec flag = OptionSpec.builder(name)
                        .paramLabel(option.valueHint())
                        .type(isSwitch ? Boolean.class : String.class)
                        .completionCandidates(
                                option.valueHint().contains("|")
                                        ? Splitter.on('|').split(option.valueHint())
                                        : null)
                        .description(option.description().replace("%", "%%"))
                        .build();
                flagByOption.put(option.name(), flag);
                spec.addOption(flag);
            }
        }
    }

    @Override
    public void run(Terminal terminal) {
        String target = output.getValue();
        if (target.equals("-") || target.isEmpty()) {
            throw new OptionException("-o takes a file name; `sluice cat` writes rows to standard output");
        }
        List<Setting> settings = new ArrayList<>();
        flagByOption.forEach((name, flag) -> {
            Object value = flag.getValue();
            if (value != null) {
                settings.add(Setting.of(name, value.toString()));
            }
        });
        WriteResult result = pipeline(terminal).write(target, settings.toArray(Setting[]::new));
        if (!result.files().isEmpty()) {
            terminal.println(
                    Messages.printable(target) + ": " + summary(result, terminal.bytesRead(), terminal.seconds()));
        }
    }

    private static String summary(WriteResult result, long bytesRead, double seconds) {
        String size = Amounts.count(result.rows(), "row") + ", " + Amounts.bytes(result.bytes());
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
