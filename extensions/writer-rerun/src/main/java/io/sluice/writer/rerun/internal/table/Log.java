package io.sluice.writer.rerun.internal.table;

import io.sluice.data.Chunk;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.spi.Location;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Where the chunks of a table go.
 *
 * @param files opens what a video value names
 */
public record Log(Consumer<Chunk> chunks, Function<String, Location> files, Consumer<String> warnings) {
    /** The component of values that are stored as they are, as lenses name it. */
    private static final String PLAIN = "data";

    void put(ChunkBuilder chunk, Times times) {
        if (times.size() > 0) {
            chunks.accept(chunk.at(times.timelines(), times.columns()));
        }
    }

    void putStatic(ChunkBuilder chunk) {
        chunks.accept(chunk.asStatic());
    }

    void putPlain(EntityPath entity, Column values, Times times) {
        put(new ChunkBuilder(entity).single(PLAIN, values), times);
    }

    /** Stores as they are the values that are not null. */
    void putPresent(EntityPath entity, Column values, Times times) {
        Display plain = (present, theirs) -> putPlain(entity, present, theirs);
        plain.showPresent(values, times);
    }
}
