package io.sluice.writer.rerun.internal.view;

import com.google.common.collect.Maps;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Kind;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.Archetypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches the chunks of a recording go by, and then says how to show them. */
public final class Scene {
    /** Entities past so many are stored, but get no view or guide. */
    static final int MOST_ENTITIES = 2000;

    private static final Set<String> PICTURES = Set.of(
            "Image",
            "DepthImage",
            "SegmentationImage",
            "EncodedImage",
            "EncodedDepthImage",
            "VideoStream",
            "VideoFrameReference");
    private static final Set<String> NEED_NO_VIEW = Set.of(
            "SeriesLines",
            "SeriesPoints",
            "AssetVideo",
            "CoordinateFrame",
            "RecordingInfo",
            "ViewCoordinates",
            "Clear");

    private final Map<EntityPath, Set<String>> archetypes = new LinkedHashMap<>();
    private final Set<EntityPath> withPlainNumbers = new LinkedHashSet<>();
    private final Guides guides = new Guides();
    private @Nullable Timeline timeline;

    public void observe(Chunk chunk) {
        ChunkSchema schema = chunk.schema();
        for (Timeline other : schema.timelines()) {
            if (timeline == null || (timeline.type() == TimeType.SEQUENCE && other.type() != TimeType.SEQUENCE)) {
                timeline = other;
            }
        }
        if (archetypes.size() == MOST_ENTITIES && !archetypes.containsKey(schema.entity())) {
            return;
        }
        Set<String> own = archetypes.computeIfAbsent(schema.entity(), entity -> new HashSet<>());
        for (Component component : schema.components()) {
            Optional<String> archetype = Archetypes.of(component.name());
            archetype.ifPresent(own::add);
            if (archetype.isEmpty() && !schema.isStatic() && hasNumber(component.type())) {
                withPlainNumbers.add(schema.entity());
            }
        }
        guides.observe(chunk);
    }

    private static boolean hasNumber(Type type) {
        return type.kind().isInteger()
                || type.kind().isFloat()
                || (type.kind() == Kind.STRUCT && type.fields().stream().anyMatch(field -> hasNumber(field.type())));
    }

    /** Static chunks that make transforms visible. */
    public List<Chunk> guides() {
        return guides.chunks(archetypes);
    }

    /** The chunks of a blueprint with a view for all that can be shown. Left alone, the viewer opens only a few. */
    public List<Chunk> blueprint() {
        if (archetypes.isEmpty()) {
            return List.of();
        }
        Blueprint blueprint = new Blueprint();
        List<EntityPath> flat = entitiesWith(name -> PICTURES.contains(name) || name.endsWith("2D"));
        List<String> scenes = new ArrayList<>();
        if (!entitiesWith(name -> name.endsWith("3D")).isEmpty()) {
            List<String> query = new ArrayList<>(List.of("+ /**"));
            if (entitiesWith("Pinhole"::equals).isEmpty()) {
                flat.forEach(entity -> query.add("- " + entity));
            }
            scenes.add(blueprint.view("3D", "3D", EntityPath.ROOT, query));
        }
        for (EntityPath entity : flat) {
            if (flat.stream().noneMatch(above -> !above.equals(entity) && entity.startsWith(above))) {
                scenes.add(blueprint.view("2D", entity.toString(), entity, List.of("+ $origin/**")));
            }
        }
        List<String> texts = blueprint.views("TextDocument", entitiesWith("TextDocument"::equals));
        if (!entitiesWith("TextLog"::equals).isEmpty()) {
            texts.add(blueprint.view("TextLog", "Logs", EntityPath.ROOT, List.of("+ /**")));
        }
        List<String> plots = blueprint.views("TimeSeries", entitiesWith("Scalars"::equals));
        boolean hasOthers = !entitiesWith(Scene::isLeftToViewer).isEmpty();
        if (scenes.isEmpty() && texts.isEmpty() && plots.isEmpty() && !hasOthers) {
            plots = blueprint.views("TimeSeries", List.copyOf(withPlainNumbers));
            scenes.add(blueprint.view("Dataframe", "Rows", EntityPath.ROOT, List.of("+ /**")));
        }
        return blueprint.layOut(scenes, texts, plots, hasOthers, timeline);
    }

    private static boolean isLeftToViewer(String archetype) {
        return !PICTURES.contains(archetype)
                && !NEED_NO_VIEW.contains(archetype)
                && !archetype.matches(".*[23]D|Text.*|Scalars");
    }

    private List<EntityPath> entitiesWith(Predicate<String> archetype) {
        return List.copyOf(Maps.filterValues(archetypes, own -> own.stream().anyMatch(archetype))
                .keySet());
    }
}
