package io.sluice.reader.hf.internal;

import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.Sluice;
import io.sluice.reader.hf.HfOptions;
import io.sluice.spi.Description;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A dataset's configs, the splits of one, and the columns of one split. It needs no option to choose them. */
final class DatasetDescription {
    private static final int MOST_NAMES = 8;
    private static final int MOST_COLUMNS = 32;

    /** Text states no types, so they are those of its first rows. */
    private static final int SAMPLE_ROWS = 1000;

    private DatasetDescription() {}

    static Description of(String input, SplitFinder finder) throws IOException {
        Settings given = finder.settings();
        SplitFinder.Choice choice = finder.choose();
        List<String> options = new ArrayList<>();
        if (choice.configs().size() > 1) {
            options.add("config=" + choice.config());
        }
        if (!choice.splits().equals(Set.of(SplitFinder.USUAL_SPLIT))) {
            options.add("split=" + choice.split());
        }
        if (given.get(HfOptions.USE_CONVERSION)) {
            options.add("useConversion=true");
        }
        List<Setting> settings = new ArrayList<>(List.of(
                HfOptions.config(choice.config()),
                HfOptions.split(choice.split()),
                HfOptions.USE_CONVERSION.is(given.get(HfOptions.USE_CONVERSION)),
                ReadOptions.storageOptions(finder.repository().root().storageOptions()),
                ReadOptions.maxRows(SAMPLE_ROWS)));
        given.find(HfOptions.VIEWER_ENDPOINT).ifPresent(viewer -> settings.add(HfOptions.VIEWER_ENDPOINT.is(viewer)));
        List<Description> columns = Sluice.readAs("hf", List.of(input), settings.toArray(Setting[]::new))
                .listener(new RunListener() {})
                .schema()
                .fields()
                .stream()
                .map(field -> Description.builder()
                        .text("column", field.name())
                        .text("type", field.type().toString())
                        .build())
                .toList();
        String name = Messages.location(input);
        return Description.builder()
                .title(name + ": Hugging Face dataset, "
                        + Amounts.count(choice.configs().size(), "config") + "; "
                        + choice.config() + " has "
                        + Amounts.count(choice.splits().size(), "split")
                        + "; the columns are those of " + choice.split())
                .text("input", name)
                .children("configs", linesOf("config", choice.configs()))
                .children("splits", linesOf("split", choice.splits()))
                .children("columns", Description.atMost(MOST_COLUMNS, columns))
                .texts("read_options", options)
                .build();
    }

    private static List<Description> linesOf(String kind, Set<String> names) {
        return Description.atMost(
                MOST_NAMES,
                names.stream()
                        .map(name -> Description.builder().text(kind, name).build())
                        .toList());
    }
}
