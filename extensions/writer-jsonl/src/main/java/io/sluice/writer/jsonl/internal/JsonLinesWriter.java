package io.sluice.writer.jsonl.internal;

import io.sluice.data.JsonLines;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.util.List;

/** Writes one JSON object for each row, spelled as {@link JsonLines} does. */
public final class JsonLinesWriter implements Writer {
    @Override
    public String name() {
        return "jsonl";
    }

    @Override
    public String description() {
        return "One JSON Lines file";
    }

    @Override
    public List<String> extensions() {
        return List.of(".jsonl", ".ndjson", ".jsonlines");
    }

    @Override
    public Sink open(WriteRequest request) throws IOException {
        return new JsonLinesSink(request.draft(), request.workers());
    }
}
