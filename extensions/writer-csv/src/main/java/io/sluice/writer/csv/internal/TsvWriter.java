package io.sluice.writer.csv.internal;

import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.writer.csv.CsvWriteOptions;
import java.util.List;

/** Writes cells between tabs, quoted as in CSV. */
public final class TsvWriter extends DelimitedWriter {
    @Override
    public String name() {
        return "tsv";
    }

    @Override
    public List<Option<?>> options() {
        return new CsvWriter()
                .options().stream()
                        .filter(option -> !option.equals(CsvWriteOptions.DELIMITER))
                        .toList();
    }

    @Override
    char delimiter(Settings settings) {
        return '\t';
    }
}
