package io.sluice.lens.internal.step;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Type;
import io.sluice.lens.internal.column.Cast;
import io.sluice.lens.internal.function.Components;
import io.sluice.spi.Messages;
import io.sluice.spi.Operator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Adds a chunk after all others. */
public record Append(Chunk chunk) implements Step {
    public static Append ofStatic(EntityPath entity, Map<String, ? extends List<?>> instances) {
        if (instances.isEmpty() || instances.containsKey("")) {
            throw new OptionException("addStatic needs one or more components, each with a name");
        }
        Components registered = new Components();
        List<Component> components = new ArrayList<>();
        List<Column> cells = new ArrayList<>();
        instances.forEach((name, values) -> {
            Column cell = cellOf(name, values, registered.find(name));
            components.add(Component.multi(name, cell.type().element().type()));
            cells.add(cell);
        });
        return new Append(new Chunk(new ChunkSchema(entity, List.of(), components), List.of(), cells));
    }

    private static Column cellOf(String name, List<?> values, Optional<Type> type) {
        try (Cursor<Block> row = Sluice.fromRows(List.of(Map.of(name, values))).blocks()) {
            Column cell = row.next().column(0);
            return type.map(instance -> Cast.apply(cell, Type.list(instance))).orElse(cell);
        } catch (SluiceException e) {
            throw new OptionException(
                    Messages.quote(name) + " takes a list of instances"
                            + type.map(instance -> ", each a " + instance).orElse("") + ": " + e.getMessage(),
                    e);
        }
    }

    @Override
    public Shapes plan(Shapes input, Consumer<String> warnings) {
        return input.and(new Shapes(List.of(chunk.schema()), false));
    }

    @Override
    public Need need(ChunkSchema input, Function<ChunkSchema, Need> after) {
        return after.apply(input);
    }

    @Override
    public Operator<Piece, Piece> start(Consumer<String> lateWarnings) {
        return new Operator<>() {
            @Override
            public void apply(Piece piece, Consumer<Piece> sink) {
                sink.accept(piece);
            }

            @Override
            public Iterator<Piece> finish() {
                return List.of(Piece.of(chunk)).iterator();
            }
        };
    }
}
