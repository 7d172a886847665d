package io.sluice.reader.csv.internal;

import io.sluice.DataException;
import io.sluice.Option;
import io.sluice.reader.csv.CsvOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.util.List;

/** Reads delimited text. */
public final class CsvReader extends AbstractReader {
    public CsvReader() {
        super("csv", "Delimited text, as spreadsheets save it", List.of(".csv", ".tsv"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                CsvOptions.DELIMITER,
                CsvOptions.QUOTE,
                CsvOptions.ESCAPE,
                CsvOptions.HEADER,
                CsvOptions.ROW_NAMES,
                CsvOptions.SKIP_ROWS,
                CsvOptions.COMMENTS,
                CsvOptions.SKIP_BLANK_ROWS,
                CsvOptions.ENCODING,
                CsvOptions.NULL_VALUES,
                CsvOptions.DATE_FORMAT,
                CsvOptions.DECIMAL_SEPARATOR);
    }

    @Override
    public Typing typing() {
        return Typing.TEXT;
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        try {
            TextFile.open(file, null);
            return Recognition.MAYBE;
        } catch (DataException notText) {
            return Recognition.NO;
        }
    }

    @Override
    public Source open(ReadRequest request) {
        return Source.ofFiles(request, new CsvFormat(CsvSettings.of(request)));
    }
}
