package io.sluice.writer.jsonl.internal;

import io.sluice.data.JsonLines;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import java.util.List;

/** Writes one JSON object for each row, spelled as {@link JsonLines} does. See https://jsonlines.org. */
public final class JsonLinesWriter implements EncodingWriter {
    @Override
    public String name() {
        return "jsonl";
    }

    @Override
    public String description() {
        return "A JSON Lines file or a folder of shards, plain or compressed";
    }

    @Override
    public String formatName() {
        return "JSON Lines";
    }

    @Override
    public List<String> extensions() {
        return List.of(".jsonl", ".ndjson", ".jsonlines");
    }

    /** Spark and the Hub name JSON Lines so. */
    @Override
    public List<String> toleratedExtensions() {
        return List.of(".json");
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        return (schema, out) -> FileEncoder.ofRows(out, request.workers(), JsonLines::encodeWithBareNan);
    }
}
