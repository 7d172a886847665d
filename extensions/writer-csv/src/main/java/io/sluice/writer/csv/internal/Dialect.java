package io.sluice.writer.csv.internal;

import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.writer.csv.CsvWriteOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How one write spells its files. */
record Dialect(
        char delimiter,
        String lineEnd,
        String nullText,
        boolean hasHeader,
        boolean hasBom,
        boolean guardsFormulas,
        boolean isStrict) {
    /** What readers that detect the delimiter choose among, beside spaces. */
    static final String USUAL_DELIMITERS = ",;|\t";

    static Dialect of(char delimiter, Settings settings) {
        return new Dialect(
                delimiter,
                settings.get(CsvWriteOptions.LINE_ENDING) == CsvWriteOptions.LineEnding.CRLF ? "\r\n" : "\n",
                settings.get(CsvWriteOptions.NULL_TEXT),
                settings.get(CsvWriteOptions.HEADER),
                settings.get(CsvWriteOptions.BOM),
                settings.find(CsvWriteOptions.FORMULAS).equals(Optional.of(CsvWriteOptions.Formulas.GUARD)),
                settings.get(CsvWriteOptions.STRICT));
    }

    /** Whether many files with this delimiter have quotes as plain text, so that a file must show that it has not. */
    boolean mustShowQuoting() {
        return "\t| ".indexOf(delimiter) >= 0;
    }

    /** What has the CSV reader detect nothing. */
    List<Setting> readerSettings() {
        List<Setting> settings = new ArrayList<>(settingsOfCells());
        settings.add(Setting.of("decimalSeparator", "."));
        return settings;
    }

    /** What tells it the rows and cells, but not how numbers are spelled. */
    List<Setting> settingsOfCells() {
        List<Setting> settings = new ArrayList<>(List.of(
                Setting.of("delimiter", Character.toString(delimiter)),
                Setting.of("escape", "doubled"),
                Setting.of("header", "true"),
                Setting.of("skipBlankRows", "false")));
        if (!nullText.isEmpty()) {
            settings.add(Setting.of("nullValues", nullText));
        }
        return settings;
    }
}
