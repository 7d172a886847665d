package io.sluice.lens.internal.run;

import com.google.common.collect.Lists;
import io.sluice.Flow;
import io.sluice.RunListener;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.lens.internal.step.Need;
import io.sluice.lens.internal.step.Piece;
import io.sluice.lens.internal.step.Shapes;
import java.util.List;
import java.util.function.Function;

/** Where chunks come from. */
public interface ChunkSource {
    Shapes shapes();

    /** What its user should know, on each run. */
    default List<String> warnings() {
        return List.of();
    }

    /**
     * Its chunks.
     *
     * @param firstRow how many rows of a table come before those that are read
     * @param needs tells, for a schema of one component, what has to be read of it
     */
    Flow<Piece> open(long firstRow, Function<ChunkSchema, Need> needs, RunListener listener);

    /** Chunks that are in memory. */
    static ChunkSource of(List<Chunk> given) {
        List<Chunk> chunks = List.copyOf(given);
        return new ChunkSource() {
            @Override
            public Shapes shapes() {
                return new Shapes(Lists.transform(chunks, Chunk::schema), false);
            }

            @Override
            public Flow<Piece> open(long firstRow, Function<ChunkSchema, Need> needs, RunListener listener) {
                return Flow.of(Lists.transform(chunks, Piece::of));
            }
        };
    }
}
