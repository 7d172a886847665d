package io.sluice.lens.internal.step;

import io.sluice.data.ChunkSchema;
import io.sluice.data.Component;
import io.sluice.spi.Operator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;

/** Keeps some components. A chunk that is left with none vanishes. */
public record Select(BiPredicate<ChunkSchema, Component> keeps) implements Step {
    public static final Select ALL = new Select((schema, component) -> true);

    private List<Component> keptOf(ChunkSchema schema) {
        return schema.components().stream()
                .filter(component -> keeps.test(schema, component))
                .toList();
    }

    @Override
    public Shapes plan(Shapes input, Consumer<String> warnings) {
        List<ChunkSchema> kept = input.known().stream()
                .filter(schema -> !keptOf(schema).isEmpty())
                .map(schema -> schema.withComponents(keptOf(schema)))
                .toList();
        return new Shapes(kept, input.isOpen());
    }

    @Override
    public Need need(ChunkSchema input, Function<ChunkSchema, Need> after) {
        return keptOf(input).isEmpty() ? Need.NONE : after.apply(input);
    }

    @Override
    public Operator<Piece, Piece> start(Consumer<String> lateWarnings) {
        return (piece, sink) -> {
            List<Component> kept = keptOf(piece.chunk().schema());
            if (!kept.isEmpty()) {
                sink.accept(kept.size() == piece.chunk().cells().size() ? piece : piece.keeping(kept));
            }
        };
    }
}
