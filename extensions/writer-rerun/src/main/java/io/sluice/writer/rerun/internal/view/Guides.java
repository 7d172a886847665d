package io.sluice.writer.rerun.internal.view;

import com.google.common.collect.Iterables;
import io.sluice.data.BytesColumn;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The viewer draws nothing for a transform. So each gets axes, one that moves gets its path, and named frames are tied to the root. */
final class Guides {
    private static final String TRANSLATION = "Transform3D:translation";
    private static final String PARENT = "Transform3D:parent_frame";
    private static final String CHILD = "Transform3D:child_frame";
    private static final String FRAME = "CoordinateFrame:frame";

    /** What Rerun calls the frame of an entity that names none starts with this. */
    private static final String IMPLICIT = "tf#";

    private static final int MOST_TRAILS = 200;
    private static final long ORANGE = 0xFFAA00FFL;
    private static final float USUAL_AXIS = 0.1f;

    private final Map<EntityPath, Trail> trails = new LinkedHashMap<>();
    private final Map<EntityPath, String> parents = new HashMap<>();
    private final Set<String> frames = new LinkedHashSet<>();
    private final Set<String> children = new HashSet<>();
    private boolean isRootPlaced;

    void observe(Chunk chunk) {
        ChunkSchema schema = chunk.schema();
        EntityPath entity = schema.entity();
        forEachName(chunk, CHILD, children, name -> {});
        forEachName(chunk, FRAME, frames, name -> isRootPlaced |= entity.parts().isEmpty());
        forEachName(chunk, PARENT, frames, name -> {
            isRootPlaced |= entity.parts().isEmpty();
            parents.put(entity, name);
        });
        boolean moves = !schema.isStatic()
                && schema.component(TRANSLATION).isPresent()
                && schema.component(CHILD).isEmpty();
        if (moves && (trails.size() < MOST_TRAILS || trails.containsKey(entity))) {
            trails.computeIfAbsent(entity, unused -> new Trail()).add(instancesOf(chunk, TRANSLATION));
        }
    }

    private static Column instancesOf(Chunk chunk, String component) {
        Column cells = chunk.cells(component);
        return chunk.schema().component(component).orElseThrow().isMulti()
                ? Cells.elementsOf((ListColumn) cells)
                : cells;
    }

    private static void forEachName(Chunk chunk, String component, Set<String> all, Consumer<String> action) {
        if (chunk.schema()
                .component(component)
                .filter(found -> found.type().equals(Type.STRING))
                .isEmpty()) {
            return;
        }
        BytesColumn names = (BytesColumn) instancesOf(chunk, component);
        for (int row = 0; row < names.size() && all.size() < Scene.MOST_ENTITIES; row++) {
            String name = names.isNull(row) ? "" : names.getString(row);
            if (!name.isEmpty()) {
                all.add(name);
                action.accept(name);
            }
        }
    }

    /** The guides, given the archetypes that each entity has. */
    List<Chunk> chunks(Map<EntityPath, Set<String>> archetypes) {
        List<Chunk> guides = new ArrayList<>();
        float extent = (float)
                trails.values().stream().mapToDouble(Trail::extent).max().orElse(0);
        archetypes.forEach((entity, own) -> {
            if (own.contains("Transform3D") && !own.contains("TransformAxes3D")) {
                guides.add(new ChunkBuilder(entity)
                        .value("TransformAxes3D:axis_length", Type.FLOAT32, extent > 0 ? extent / 5 : USUAL_AXIS)
                        .asStatic());
            }
        });
        trails.forEach((entity, trail) -> {
            if (trail.extent() > 0 && !entity.parts().isEmpty()) {
                // Beside the entity, since one below it would move with it.
                List<String> parts = entity.parts();
                EntityPath above = new EntityPath(parts.subList(0, parts.size() - 1));
                ChunkBuilder path = new ChunkBuilder(unused(above, Iterables.getLast(parts) + ".path", archetypes))
                        .value("LineStrips3D:strips", Type.list(Type.fixedList(Type.FLOAT32, 3)), trail.points())
                        .value("LineStrips3D:colors", Type.UINT32, ORANGE);
                String parent = parents.get(entity);
                guides.add((parent == null ? path : path.value(FRAME, Type.STRING, parent)).asStatic());
            }
        });
        for (String frame : frames) {
            if (!isRootPlaced
                    && children.size() < Scene.MOST_ENTITIES
                    && !children.contains(frame)
                    && !frame.startsWith(IMPLICIT)) {
                guides.add(new ChunkBuilder(unused(EntityPath.ROOT, frame + ".origin", archetypes))
                        .value(CHILD, Type.STRING, frame)
                        .value(PARENT, Type.STRING, IMPLICIT + "/")
                        .asStatic());
            }
        }
        return guides;
    }

    private static EntityPath unused(EntityPath above, String name, Map<EntityPath, Set<String>> taken) {
        EntityPath entity = above.resolve(List.of(name));
        return taken.containsKey(entity) ? unused(above, name + "_", taken) : entity;
    }
}
