package io.sluice.reader.json.internal;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.reader.json.JsonOptions;
import io.sluice.reader.json.internal.Framing.Expectation;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.RawRecords;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;

/** Reads JSON documents. */
public final class JsonReader extends AbstractReader {
    public JsonReader() {
        super("json", "JSON: an array of objects, or objects one after another", List.of(".json"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(JsonOptions.LINES, JsonOptions.ENCODING, RawRecords.OPTION);
    }

    @Override
    public Typing typing() {
        return Typing.JSON;
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Framing.sniff(file).filter(framing -> framing != Framing.LINES).isPresent()
                ? Recognition.YES
                : Recognition.NO;
    }

    @Override
    public Source open(ReadRequest request) {
        return Source.ofFiles(request, JsonFormat.of(request, expectation(request.settings())));
    }

    private static Expectation expectation(Settings settings) {
        if (settings.get(JsonOptions.LINES)) {
            return Expectation.ONLY_LINES;
        }
        boolean skips = settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
        return skips ? Expectation.LINES_IF_SEEN : Expectation.DOCUMENT;
    }
}
