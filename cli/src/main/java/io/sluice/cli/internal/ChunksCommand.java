package io.sluice.cli.internal;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Chunks;
import io.sluice.lens.Mapping;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Amounts;
import java.nio.file.Path;
import java.util.List;

final class ChunksCommand extends ReadingAction {
    private final Flag mappingFlag = Flag.of("--mapping", "FILE", "Table options and steps, in YAML or JSON.");
    private final Flag outputFlag =
            Flag.output("DIR", "Stores the chunks as Parquet in a new or empty folder instead.");

    @Override
    List<Flag> ownFlags() {
        return List.of(mappingFlag, outputFlag);
    }

    @Override
    public String description() {
        return "Turns a table, or stored chunks, into time-indexed entities, and prints a JSON line for each row.";
    }

    @Override
    public void run(Terminal terminal) {
        String mappingFile = mappingFlag.value();
        String output = outputFlag.value();
        if ("-".equals(output)) {
            throw new OptionException("-o takes a folder; without it, chunks go to standard output");
        }
        Mapping mapping = mappingFile == null ? Mapping.parse("") : Mapping.read(Path.of(mappingFile));
        ChunkStream stream = inputs().stream().anyMatch(Chunks::isStoredIn)
                ? mapping.apply(stored().listener(terminal))
                : mapping.stream(pipeline(terminal));
        if (output == null) {
            try (Cursor<Chunk> chunks = stream.iterator()) {
                chunks.forEachRemaining(chunk -> CatCommand.print(chunk.toBlock(), terminal));
            }
            terminal.clearBar();
            return;
        }
        WriteResult result = stream.write(output);
        if (!result.files().isEmpty()) {
            terminal.println(Messages.printable(output) + ": " + Amounts.count(result.rows(), "row") + " in "
                    + Amounts.count(result.files().size(), "file") + ", " + Amounts.bytes(result.bytes()));
        }
    }

    private ChunkStream stored() {
        if (hasReaderOptions()) {
            throw new OptionException(
                    "the input is chunks already, so it takes no reader's options; use the steps of a mapping");
        }
        return ChunkStream.merge(inputs().stream().map(Chunks::read).toArray(ChunkStream[]::new));
    }
}
