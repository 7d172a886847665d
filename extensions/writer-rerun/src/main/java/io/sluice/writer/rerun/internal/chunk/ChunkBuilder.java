package io.sluice.writer.rerun.internal.chunk;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;

/** Gathers the components of one chunk. */
public final class ChunkBuilder {
    private final EntityPath entity;
    private final List<Component> components = new ArrayList<>();
    private final List<Column> cells = new ArrayList<>();

    public ChunkBuilder(EntityPath entity) {
        this.entity = entity;
    }

    @CanIgnoreReturnValue
    public ChunkBuilder single(String name, Column instances) {
        components.add(Component.single(name, instances.type()));
        cells.add(instances);
        return this;
    }

    @CanIgnoreReturnValue
    public ChunkBuilder multi(String name, Column lists) {
        components.add(Component.multi(name, lists.type().element().type()));
        cells.add(lists);
        return this;
    }

    /** The instances of a chunk's only row. */
    @CanIgnoreReturnValue
    public ChunkBuilder values(String name, Type type, List<?> instances) {
        return multi(name, Column.of(Type.list(type), List.of(instances)));
    }

    @CanIgnoreReturnValue
    public ChunkBuilder value(String name, Type type, Object instance) {
        return values(name, type, List.of(instance));
    }

    public Chunk at(List<Timeline> timelines, List<Column> times) {
        return new Chunk(new ChunkSchema(entity, timelines, components), times, cells);
    }

    public Chunk asStatic() {
        return at(List.of(), List.of());
    }
}
