package io.sluice.writer.rerun.internal.table;

import com.google.common.base.Splitter;
import io.sluice.data.BytesColumn;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses how a column is shown, and gives each its own entity. */
final class Displays {
    private static final Set<String> TASKS = Set.of("task", "language_instruction");

    final Log log;
    final JointNames names = new JointNames();

    private final Set<EntityPath> taken = new HashSet<>(Set.of(EntityPath.ROOT));

    Displays(Log log) {
        this.log = log;
    }

    /** An entity that nothing else has. A slash in the name nests it. */
    EntityPath claim(EntityPath above, String name) {
        EntityPath entity = above.resolve(Splitter.on('/').omitEmptyStrings().splitToList(name));
        return taken.add(entity) ? entity : claim(above, name + "_");
    }

    Display of(EntityPath above, Field field, boolean isOfBag) {
        EntityPath entity = claim(above, field.name());
        Type type = field.type();
        if (Camera.takes(field)) {
            return new Camera(entity, log);
        } else if (type.kind() == Kind.STRUCT && (isOfBag || Topic.isKnown(type))) {
            return new Topic(entity, this);
        } else if (type.kind() == Kind.STRUCT && !type.fields().isEmpty()) {
            return members(entity, type);
        } else if (type.kind() == Kind.BINARY) {
            Pictures pictures = new Pictures(entity, log);
            return (values, times) ->
                    log.putPresent(entity, pictures.show((BytesColumn) values, times, isOfBag), times);
        } else if (RawImages.takes(type)) {
            return (values, times) -> RawImages.showPixels(entity, (ListColumn) values, times, log);
        } else if (Plot.takes(type)) {
            Plot plot = new Plot(entity, log, type.kind().isList() ? names.of(field) : List.of());
            return (values, times) -> {
                if (!plot.show(values, times)) {
                    log.putPlain(entity, values, times);
                }
            };
        } else if (type.kind() == Kind.STRING && TASKS.contains(field.name())) {
            return (values, times) -> log.put(new ChunkBuilder(entity).single("TextDocument:text", values), times);
        }
        return (values, times) -> log.putPlain(entity, values, times);
    }

    private Display members(EntityPath entity, Type struct) {
        List<Display> members =
                struct.fields().stream().map(field -> of(entity, field, false)).toList();
        return (values, times) -> {
            for (int i = 0; i < members.size(); i++) {
                members.get(i).showPresent(((StructColumn) values).flatten(i), times);
            }
        };
    }
}
