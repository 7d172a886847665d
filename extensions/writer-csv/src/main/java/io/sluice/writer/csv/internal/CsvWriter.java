package io.sluice.writer.csv.internal;

import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.writer.csv.CsvWriteOptions;
import java.util.List;

/** Writes cells between commas, or another delimiter. */
public final class CsvWriter extends DelimitedWriter {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                CsvWriteOptions.FORMULAS,
                CsvWriteOptions.DELIMITER,
                CsvWriteOptions.HEADER,
                CsvWriteOptions.LINE_ENDING,
                CsvWriteOptions.NULL_TEXT,
                CsvWriteOptions.BOM,
                CsvWriteOptions.STRICT);
    }

    @Override
    char delimiter(Settings settings) {
        return settings.get(CsvWriteOptions.DELIMITER);
    }
}
