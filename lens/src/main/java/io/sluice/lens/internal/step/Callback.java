package io.sluice.lens.internal.step;

import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.spi.Operator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Calls a user's function on each chunk. */
public record Callback(Function<Chunk, ? extends Iterable<Chunk>> function) implements Step {
    @Override
    public Shapes plan(Shapes input, Consumer<String> warnings) {
        return new Shapes(List.of(), true);
    }

    @Override
    public Need need(ChunkSchema input, Function<ChunkSchema, Need> after) {
        return Need.ALL;
    }

    @Override
    public Operator<Piece, Piece> start(Consumer<String> lateWarnings) {
        return Operator.ordered(
                (piece, sink) -> function.apply(piece.chunk()).forEach(chunk -> sink.accept(traced(piece, chunk))));
    }

    /** A chunk that kept its source's very timelines has kept its rows. */
    static Piece traced(Piece source, Chunk made) {
        boolean keptRows =
                !made.times().isEmpty() && made.times().equals(source.chunk().times());
        return keptRows ? source.with(made) : Piece.of(made);
    }

    @Override
    public boolean isOrdered() {
        return true;
    }
}
