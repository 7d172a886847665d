package io.sluice.writer.jsonl.internal;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.data.JsonLines;
import io.sluice.spi.Messages;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Suffixes;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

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
    public Set<Need> prepare(String output, Settings settings) {
        if (output.endsWith("/")) {
            throw new OptionException(Messages.quote(output) + " names a folder, but JSON Lines go to one file");
        }
        // Spark and the Hub name JSON Lines .json too.
        List<String> fitting =
                Stream.concat(extensions().stream(), Stream.of(".json")).toList();
        Suffixes.misnamed(output, "plain JSON Lines", fitting).ifPresent(why -> {
            throw new OptionException(Messages.quote(output) + " " + why);
        });
        return Set.of();
    }

    @Override
    public Sink open(WriteRequest request) throws IOException {
        return new JsonLinesSink(request.stage(), request.workers());
    }
}
