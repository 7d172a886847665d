package io.sluice.cli.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Settings;
import java.util.List;

/** The flags that pick and order rows. They apply in the order in which they are listed, after those of the reader. */
final class RowFlags {
    private final Flag concat =
            Flag.toggle("--concat", "Reads each input in its own format, and joins the rows by column name.");
    private final Flag distinct = Flag.toggle("--distinct", "Keeps the first of equal rows.");
    private final Flag distinctBy =
            Flag.of("--distinct-by", "A,B", "Keeps the first of the rows that are equal in these columns.");
    private final Flag sample = Flag.of(
            "--sample", "N|FRACTION", "Keeps exactly N random rows, or each row with a chance such as 0.1 or 10%.");
    private final Flag sampleSeed = Flag.of("--sample-seed", "N", "Another seed samples other rows; 0 by default.");
    private final Flag shuffle =
            Flag.of("--shuffle", "SEED", "Puts all the rows in the random order that this number gives.");
    private final Flag skip = Flag.of("--skip", "N", "Leaves the first N rows out.");
    private final Flag limit =
            Flag.of("--limit", "N", "Keeps N rows. Unlike --max-rows, it counts after the flags above.");

    private final Flag robot = new Flag(
            List.of("--robot"),
            Flag.Arity.MANY,
            "KEY=VALUE",
            "An option of toRobotRows, such as actionKey=actions, which names the parts of an episode.");

    List<Flag> flags() {
        return List.of(concat, distinct, distinctBy, sample, sampleSeed, shuffle, skip, limit, robot);
    }

    Pipeline pipeline(ReadingAction command, Terminal terminal) {
        if (distinct.isOn() && distinctBy.value() != null) {
            throw new OptionException("--distinct compares every column and --distinct-by some; give one");
        }
        Pipeline rows = concat.isOn() ? command.concatenation(terminal) : command.pipeline(terminal);
        rows = distinct.isOn() ? rows.distinct() : rows;
        for (String columns : distinctBy.values) {
            Option<List<String>> option = Option.list("distinctBy", "");
            rows = rows.distinctBy(Settings.of("command", List.of(option), List.of(Setting.of(option.name(), columns)))
                    .get(option)
                    .toArray(String[]::new));
        }
        rows = sampled(rows);
        rows = shuffle.value() == null ? rows : rows.shuffle(numberOf(shuffle));
        rows = skip.value() == null ? rows : rows.skip(numberOf(skip));
        rows = limit.value() == null ? rows : rows.limit(numberOf(limit));
        return robot.values.isEmpty()
                ? rows
                : rows.toRobotRows(
                        ReadingAction.settingsOf(robot, List.of(), "fps=30").toArray(Setting[]::new));
    }

    private Pipeline sampled(Pipeline rows) {
        String size = sample.value();
        if (size == null) {
            if (sampleSeed.value() != null) {
                throw new OptionException("--sample-seed needs --sample");
            }
            return rows;
        }
        long seed = sampleSeed.value() == null ? 0 : numberOf(sampleSeed);
        if (size.matches("[0-9]+")) {
            return rows.sampleRows(numberOf(sample), seed);
        }
        boolean isPercent = size.endsWith("%");
        Double number = Doubles.tryParse(isPercent ? size.substring(0, size.length() - 1) : size);
        double fraction = number == null ? -1 : isPercent ? number / 100 : number;
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new OptionException("--sample takes a number of rows, or a fraction such as 0.1 or 10%");
        }
        return rows.sample(fraction, seed);
    }

    private static long numberOf(Flag flag) {
        Long number = Longs.tryParse(requireNonNull(flag.value()));
        if (number == null) {
            throw new OptionException(flag.names.get(0) + " takes a whole number, as in " + flag.names.get(0) + " 7");
        }
        return number;
    }
}
