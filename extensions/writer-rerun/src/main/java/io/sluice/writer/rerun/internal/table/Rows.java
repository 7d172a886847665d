package io.sluice.writer.rerun.internal.table;

import io.sluice.data.Block;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a pipeline into chunks: episodes if they are that, and otherwise a table. */
public final class Rows {
    private final Consumer<Block> target;

    public Rows(Schema schema, @Nullable String timeColumn, Log log) {
        Displays displays = new Displays(log);
        if (!schema.metadata().isEmpty()) {
            log.putStatic(new ChunkBuilder(EntityPath.parse("__properties"))
                    .value("file_metadata", Type.map(Type.STRING, Type.STRING), schema.metadata()));
        }
        Optional<Field> frames = Episodes.framesIn(schema);
        if (frames.isPresent()) {
            target = new Episodes(frames.get(), timeColumn, displays)::add;
        } else {
            Table table = new Table(schema, new Clock(schema, timeColumn, /* isOfEpisodes= */ false), displays);
            target = block -> table.add(block, /* isEpisode= */ false);
        }
    }

    public void add(Block block) {
        target.accept(block);
    }
}
