package io.sluice.writer.csv.internal;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Schema;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.csv.CsvWriteOptions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** Writes delimited text, quoted as in <a href="https://www.rfc-editor.org/rfc/rfc4180#section-2">RFC 4180, section 2</a>. */
abstract class DelimitedWriter implements EncodingWriter {
    abstract char delimiter(Settings settings);

    @Override
    public final String description() {
        return "A " + formatName() + " file or a folder of shards, plain or compressed";
    }

    @Override
    public final String formatName() {
        return name().toUpperCase(Locale.ROOT);
    }

    @Override
    public final List<String> extensions() {
        return List.of("." + name());
    }

    @Override
    public final String readerName() {
        return "csv";
    }

    @Override
    public final Set<Need> prepare(String output, Settings settings) {
        check(settings);
        return EncodingWriter.super.prepare(output, settings);
    }

    private void check(Settings settings) {
        String reserved = delimiter(settings) + "\"\r\n";
        if (settings.get(CsvWriteOptions.NULL_TEXT).chars().anyMatch(mark -> reserved.indexOf(mark) >= 0)) {
            throw new OptionException(
                    "nullText is written without quotes, so it cannot hold one, the delimiter or a line end");
        }
        for (Option<Boolean> reading : List.of(FileOptions.VALIDATE_ROUND_TRIP, FileOptions.APPEND)) {
            if (settings.get(reading) && !settings.get(CsvWriteOptions.HEADER)) {
                throw new OptionException(reading + " finds the columns by name, so it needs the header");
            }
        }
    }

    @Override
    public final DatasetLayout layout(WriteRequest request) {
        return request.settings().find(CsvWriteOptions.FORMULAS).isPresent()
                ? request::schema
                : new FormulaCheck(request.schema(), request.settings().get(CsvWriteOptions.HEADER));
    }

    @Override
    public final OutputFormat format(WriteRequest request) {
        Dialect dialect = Dialect.of(delimiter(request.settings()), request.settings());
        return new OutputFormat() {
            @Override
            public FileEncoder open(Schema schema, DraftOutput out) {
                return new CsvEncoder(dialect, schema, out, request.workers());
            }

            @Override
            public List<Setting> readerSettings() {
                return dialect.readerSettings();
            }

            @Override
            public void checkSpelling(Schema rows, Function<List<Setting>, Schema> oldShard) {
                new FolderSpelling(dialect, rows, oldShard).check();
            }
        };
    }
}
