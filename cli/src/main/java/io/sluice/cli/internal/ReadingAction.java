package io.sluice.cli.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.Sluice;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A command that reads inputs, with the flags that all of them take. */
abstract class ReadingAction implements Action {
    private final Flag inputs =
            new Flag(List.of(), Flag.Arity.MANY, "INPUT", "Files, folders or globs; - is standard input.");
    private final Flag format =
            Flag.of("--format", "NAME", "The reader; detected if not given. With --help, shows its options.");
    private final Flag columns =
            Flag.of("--columns", "A,B", "Only these columns, in this order; input.user reaches into a struct.");
    private final Flag where =
            Flag.of("--where", "EXPR", "Only rows that pass, as in \"fare > 10 and payment = 'card'\".");
    private final Flag maxRows = Flag.of("--max-rows", "N", "Only the first N rows that pass.");
    private final Flag workers = Flag.of("--workers", "N|auto", "Threads; one for each core by default.");
    private final Flag readerOptions =
            new Flag(List.of("-r"), Flag.Arity.MANY, "KEY=VALUE", "A reader option; `sluice plugins NAME` lists them.");

    @Override
    public List<Flag> flags() {
        format.candidates = new ReaderNames();
        List<Flag> flags = new ArrayList<>(List.of(inputs, format, columns, where, maxRows, workers, readerOptions));
        flags.addAll(ownFlags());
        return flags;
    }

    List<Flag> ownFlags() {
        return List.of();
    }

    final List<String> inputs() {
        return inputs.values;
    }

    /** The {@code convert} command that reads some inputs as this one does, with further options. */
    final String convertCommand(List<String> from, List<String> options) {
        return ConvertHint.of(from, format.value(), readerOptions.values, options);
    }

    /** The options of the reader that was named, or else the readers' names. */
    @Override
    public final String moreHelp() {
        String reader = format.value();
        return reader == null
                ? "Readers: " + Messages.printable(String.join(", ", new ReaderNames())) + "\n"
                : "\n" + PluginsCommand.details(Plugins.load().reader(reader));
    }

    final Pipeline pipeline(Terminal terminal) {
        return pipeline(terminal, Long.MAX_VALUE);
    }

    /** The pipeline, with a further cap on its rows unless that is {@code Long.MAX_VALUE}. */
    final Pipeline pipeline(Terminal terminal, long cap) {
        List<Setting> settings = settings();
        if (cap < Long.MAX_VALUE) {
            List<Setting> caps = settings.stream()
                    .filter(setting -> isNamed(setting.name(), ReadOptions.MAX_ROWS))
                    .toList();
            settings.add(ReadOptions.maxRows(Math.min(
                    cap,
                    Settings.of("reader", ReadOptions.all(), caps)
                            .find(ReadOptions.MAX_ROWS)
                            .orElse(cap))));
        }
        return running(read(inputs(), settings), terminal);
    }

    /** Each input by itself, end to end. The filter, the columns and the cap are for the whole. */
    final Pipeline concatenation(Terminal terminal) {
        List<Option<?>> ofWhole = List.of(ReadOptions.FILTER, ReadOptions.COLUMNS_TO_READ, ReadOptions.MAX_ROWS);
        Predicate<Setting> isOfWhole = setting -> ofWhole.stream().anyMatch(option -> isNamed(setting.name(), option));
        List<Setting> own = settings().stream().filter(isOfWhole.negate()).toList();
        Settings whole = Settings.of(
                "reader", ofWhole, settings().stream().filter(isOfWhole).toList());
        Pipeline all = read(inputs().subList(0, Math.min(1, inputs().size())), own)
                .concat(inputs().stream()
                        .skip(1)
                        .map(input -> read(List.of(input), own))
                        .toArray(Pipeline[]::new));
        all = whole.find(ReadOptions.FILTER).<Pipeline>map(all::filter).orElse(all);
        all = whole.find(ReadOptions.COLUMNS_TO_READ)
                .map(names -> names.toArray(String[]::new))
                .map(all::select)
                .orElse(all);
        return running(whole.find(ReadOptions.MAX_ROWS).map(all::limit).orElse(all), terminal);
    }

    private Pipeline read(List<String> from, List<Setting> settings) {
        Setting[] all = settings.toArray(Setting[]::new);
        String reader = format.value();
        return reader == null ? Sluice.read(from, all) : Sluice.readAs(reader, from, all);
    }

    private Pipeline running(Pipeline rows, Terminal terminal) {
        Pipeline pipeline = rows.listener(terminal);
        String count = workers.value();
        if (count == null || count.equals("auto")) {
            return pipeline;
        }
        if (!count.matches("[0-9]{1,4}")) {
            throw new OptionException("--workers takes a number up to 9999, or auto");
        }
        return pipeline.workers(Integer.parseInt(count));
    }

    private static boolean isNamed(String key, Option<?> option) {
        return key.replaceAll("[-_]", "").equalsIgnoreCase(option.name());
    }

    final List<Setting> settings() {
        List<Map.Entry<String, String>> flagged = new ArrayList<>();
        addTo(flagged, ReadOptions.COLUMNS_TO_READ, columns);
        addTo(flagged, ReadOptions.FILTER, where);
        addTo(flagged, ReadOptions.MAX_ROWS, maxRows);
        return settingsOf(readerOptions, flagged, "maxRows=10");
    }

    /** The values of a flag that takes KEY=VALUE, and then some more. */
    static List<Setting> settingsOf(Flag flag, List<Map.Entry<String, String>> more, String example) {
        String name = flag.names.get(0);
        List<Map.Entry<String, String>> pairs = new ArrayList<>();
        for (String option : flag.values) {
            int equals = option.indexOf('=');
            // What stands in the place of a key may be a credential.
            if (equals <= 0
                    || !option.substring(0, equals).matches("\\s*[\\w.-]+\\s*")
                    || option.substring(equals).matches("={2,}")) {
                throw new OptionException(name + " takes KEY=VALUE, as in " + name + " " + example + "; " + name
                        + " number " + (pairs.size() + 1) + " has no KEY= at its start");
            }
            pairs.add(Map.entry(option.substring(0, equals), option.substring(equals + 1)));
        }
        pairs.addAll(more);
        Set<String> keys = new HashSet<>();
        List<Setting> settings = new ArrayList<>();
        for (Map.Entry<String, String> pair : pairs) {
            if (!keys.add(pair.getKey().replaceAll("[-_]", "").toLowerCase(Locale.ROOT))) {
                throw new OptionException("the option " + Messages.quote(pair.getKey())
                        + " is given twice; give it once, with commas in a list");
            }
            settings.add(Setting.of(pair.getKey(), pair.getValue()));
        }
        return settings;
    }

    private static void addTo(List<Map.Entry<String, String>> pairs, Option<?> option, Flag flag) {
        for (String value : flag.values) {
            pairs.add(Map.entry(option.name(), value));
        }
    }

    private static final class ReaderNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Plugins.load().readers().stream().map(Reader::name).iterator();
        }
    }
}
