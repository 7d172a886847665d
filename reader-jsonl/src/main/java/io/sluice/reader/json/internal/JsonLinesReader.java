package io.sluice.reader.json.internal;

import io.sluice.Option;
import io.sluice.reader.json.JsonOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.RawRecords;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;

/** Reads JSON Lines. */
public final class JsonLinesReader extends AbstractReader {
    public JsonLinesReader() {
        super("jsonl", "JSON Lines: one object on each line", List.of(".jsonl", ".ndjson", ".jsonlines"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(JsonOptions.ENCODING, RawRecords.OPTION);
    }

    @Override
    public Typing typing() {
        return Typing.JSON;
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Framing.sniff(file).filter(framing -> framing == Framing.LINES).isPresent()
                ? Recognition.YES
                : Recognition.NO;
    }

    @Override
    public Source open(ReadRequest request) {
        return Source.ofFiles(request, JsonFormat.of(request, Framing.Expectation.LINES));
    }
}
