package io.sluice.writer.rerun.internal.view;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.sluice.data.Chunk;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the chunks that say which views the viewer opens, and where.
 *
 * @see <a href="https://rerun.io/docs/concepts/visualization/blueprints">Blueprints</a>
 */
final class Blueprint {
    private static final List<Timeline> TIMELINES = List.of(new Timeline("blueprint", TimeType.SEQUENCE));
    private static final Type UUID_BYTES =
            Type.fixedList(Field.of("element", Type.UINT8).withNullable(false), 16);
    private static final int VIEWS_IN_A_TAB = 6;
    private static final int MOST_VIEWS_OF_A_CLASS = 120;
    private static final int COLLAPSED = 2;

    // ContainerKind
    private static final int TABS = 1;
    private static final int HORIZONTAL = 2;
    private static final int VERTICAL = 3;
    private static final int GRID = 4;

    private final List<Chunk> chunks = new ArrayList<>();

    private void add(ChunkBuilder chunk) {
        chunks.add(chunk.at(TIMELINES, List.of(Column.of(Type.INT64, List.of(0L)))));
    }

    private static ChunkBuilder at(String path) {
        return new ChunkBuilder(EntityPath.parse(path));
    }

    private UUID nextId() {
        return UUID.nameUUIDFromBytes(Ints.toByteArray(chunks.size()));
    }

    /** Adds a view, and returns its path. */
    String view(String viewClass, String title, EntityPath origin, List<String> query) {
        String path = "view/" + nextId();
        add(at(path).value("ViewBlueprint:class_identifier", Type.STRING, viewClass)
                .value("ViewBlueprint:display_name", Type.STRING, title)
                .value("ViewBlueprint:space_origin", Type.STRING, origin.toString()));
        add(at(path + "/ViewContents").values("ViewContents:query", Type.STRING, query));
        return path;
    }

    /** A view of each entity alone. */
    List<String> views(String viewClass, List<EntityPath> entities) {
        List<String> paths = new ArrayList<>();
        for (EntityPath entity : Iterables.limit(entities, MOST_VIEWS_OF_A_CLASS)) {
            paths.add(view(viewClass, "/" + String.join("/", entity.parts()), entity, List.of("+ $origin")));
        }
        return paths;
    }

    private String container(int kind, List<String> contents, Consumer<ChunkBuilder> more) {
        String path = "container/" + nextId();
        ChunkBuilder container = at(path).value("ContainerBlueprint:container_kind", Type.UINT8, kind)
                .values("ContainerBlueprint:contents", Type.STRING, contents);
        more.accept(container);
        add(container);
        return path;
    }

    /** A grid of views, in tabs if there are many. Empty if there is none. */
    private List<String> pages(List<String> views) {
        List<String> pages = new ArrayList<>();
        for (List<String> page : Lists.partition(views, VIEWS_IN_A_TAB)) {
            int first = pages.size() * VIEWS_IN_A_TAB;
            String name = (first + 1) + (page.size() == 1 ? "" : " to " + (first + page.size()));
            pages.add(container(
                    GRID,
                    page,
                    grid -> grid.value("ContainerBlueprint:display_name", Type.STRING, name)
                            .value("ContainerBlueprint:grid_columns", Type.UINT32, page.size() > 3 ? 2 : 1)));
        }
        return pages.size() <= 1
                ? pages
                : List.of(container(
                        TABS, pages, tabs -> tabs.value("ContainerBlueprint:active_tab", Type.STRING, pages.get(0))));
    }

    /**
     * Ends the blueprint, with scenes above texts on the left, and plots on the right.
     *
     * @param addsViews whether the viewer should add views of its own choice
     */
    List<Chunk> layOut(
            List<String> scenes,
            List<String> texts,
            List<String> plots,
            boolean addsViews,
            @Nullable Timeline timeline) {
        List<String> left = new ArrayList<>(pages(scenes));
        left.addAll(pages(texts));
        List<String> sides = new ArrayList<>(
                left.size() < 2
                        ? left
                        : List.of(container(
                                VERTICAL,
                                left,
                                both -> both.values(
                                        "ContainerBlueprint:row_shares", Type.FLOAT32, List.of(3.5f, 1f)))));
        sides.addAll(pages(plots));
        UUID root = nextId();
        var unused = container(HORIZONTAL, sides, all -> {});
        byte[] rootBytes = ByteBuffer.allocate(16)
                .putLong(root.getMostSignificantBits())
                .putLong(root.getLeastSignificantBits())
                .array();
        add(at("viewport")
                .single("ViewportBlueprint:root_container", Column.wrap(UUID_BYTES, 1, rootBytes))
                .value("ViewportBlueprint:auto_layout", Type.BOOLEAN, false)
                .value("ViewportBlueprint:auto_views", Type.BOOLEAN, addsViews));
        add(at("blueprint_panel").value("PanelBlueprint:state", Type.UINT8, COLLAPSED));
        add(at("selection_panel").value("PanelBlueprint:state", Type.UINT8, COLLAPSED));
        ChunkBuilder time = at("time_panel").value("TimePanelBlueprint:state", Type.UINT8, COLLAPSED);
        add(timeline == null ? time : time.value("TimePanelBlueprint:timeline", Type.STRING, timeline.name()));
        return chunks;
    }
}
