package io.sluice.reader.csv.internal;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.data.Type;
import io.sluice.reader.csv.CsvOptions;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.StatedText;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user said, in a form that can be shipped. Null is what must be detected. */
record CsvSettings(
        @Nullable Character delimiter,
        @Nullable Character quote,
        CsvOptions.@Nullable Escape escape,
        @Nullable Boolean header,
        @Nullable Boolean rowNames,
        boolean hasComments,
        @Nullable Boolean skipsBlankRows,
        @Nullable Long skipRows,
        @Nullable String encoding,
        List<String> nullValues,
        @Nullable String dateFormat,
        char decimalSeparator,
        Map<String, Type> statedTypes,
        Projection projection,
        Limits limits)
        implements Serializable {
    static CsvSettings of(ReadRequest request) {
        Settings settings = request.settings();
        Character delimiter = settings.find(CsvOptions.DELIMITER).orElse(null);
        if (settings.find(CsvOptions.QUOTE).orElse('"').equals(delimiter)) {
            throw new OptionException("delimiter and quote must be different characters");
        }
        return new CsvSettings(
                delimiter,
                settings.find(CsvOptions.QUOTE).orElse(null),
                settings.find(CsvOptions.ESCAPE).orElse(null),
                settings.find(CsvOptions.HEADER).orElse(null),
                settings.find(CsvOptions.ROW_NAMES).orElse(null),
                settings.get(CsvOptions.COMMENTS),
                settings.find(CsvOptions.SKIP_BLANK_ROWS).orElse(null),
                settings.find(CsvOptions.SKIP_ROWS).orElse(null),
                Charsets.nameIn(settings),
                settings.get(CsvOptions.NULL_VALUES),
                settings.find(CsvOptions.DATE_FORMAT).orElse(null),
                settings.find(CsvOptions.DECIMAL_SEPARATOR).orElse('\0'),
                StatedText.typesIn(settings),
                request.projection(),
                request.limits());
    }

    /** The quote as a {@link Dialect} has it. */
    byte quoteByte() {
        return quote == null ? (byte) '"' : quote == 0 ? -1 : (byte) quote.charValue();
    }

    Conventions conventions(boolean quotesNulls) {
        return new Conventions(false, decimalSeparator, Conventions.DateOrder.UNKNOWN, dateFormat, quotesNulls);
    }

    TextFile open(Input input) throws IOException {
        return TextFile.open(input, encoding);
    }
}
