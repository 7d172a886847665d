package io.sluice.cli.internal;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.WriteOptions;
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
    private final Flag outputFlag = Flag.output(
            "OUTPUT", "Stores the chunks instead: in a .rrd file for Rerun, or as Parquet in a new or empty folder.");
    private final Flag overwriteFlag = Flag.toggle("--overwrite", "Replaces a .rrd file that exists.");

    @Override
    List<Flag> ownFlags() {
        return List.of(mappingFlag, outputFlag, overwriteFlag);
    }

    @Override
    public String description() {
        return "Turns a table, stored chunks or a .rrd file into time-indexed entities, and prints a JSON line for each row.";
    }

    @Override
    public void run(Terminal terminal) {
        String mappingFile = mappingFlag.value();
        String output = outputFlag.value();
        if ("-".equals(output)) {
            throw new OptionException("-o takes a folder or a .rrd file; without it, chunks go to standard output");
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
        WriteResult result =
                overwriteFlag.isOn() ? stream.write(output, WriteOptions.overwrite()) : stream.write(output);
        if (!result.files().isEmpty()) {
            terminal.println(Messages.printable(output) + ": " + Amounts.count(result.rows(), "row") + " in "
                    + Amounts.count(result.files().size(), "file") + ", " + Amounts.bytes(result.bytes()));
        }
    }

    private ChunkStream stored() {
        Setting[] settings = settings().toArray(Setting[]::new);
        return ChunkStream.merge(
                inputs().stream().map(input -> Chunks.read(input, settings)).toArray(ChunkStream[]::new));
    }
}
