package io.sluice.lens.internal.step;

import io.sluice.data.ChunkSchema;
import io.sluice.spi.Operator;
import java.util.function.Consumer;
import java.util.function.Function;

/** One operation on a stream of chunks. */
public interface Step {
    /** Finds the schemas of its output, and with them every mistake that needs no data. */
    Shapes plan(Shapes input, Consumer<String> warnings);

    /** What is needed of the component of a schema that has just one, given what is needed of such schemas after this step. */
    Need need(ChunkSchema input, Function<ChunkSchema, Need> after);

    /**
     * The step in one run.
     *
     * @param lateWarnings takes, after the last chunk, those that {@link #plan} cannot give when schemas depend on data
     */
    Operator<Piece, Piece> start(Consumer<String> lateWarnings);

    /** Whether it must see chunks in order, on the thread that runs the stream. */
    default boolean isOrdered() {
        return false;
    }
}
