package io.sluice.writer.rerun.internal.table;

import static java.util.stream.Collectors.joining;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.Cells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays episodes end to end: their frames as a table, their cameras, and all else at each one's first frame. */
final class Episodes {
    /** As LeRobot, MCAP and RLDS call them. */
    private static final Set<String> FRAMES = Set.of("frames", "records", "steps");

    private static final Set<String> MARKS_OF_A_FRAME = Set.of("frame_index", "timestamp", "action");
    private static final String ROBOT = "robot";

    private final String framesName;
    private final Schema frameSchema;
    private final Clock clock;
    private final Displays displays;
    private final Table table;
    private final Map<String, Camera> cameras = new HashMap<>();
    private final EntityPath episodeEntity;
    private @Nullable Display tasks;

    Episodes(Field frames, @Nullable String timeColumn, Displays displays) {
        this.displays = displays;
        framesName = frames.name();
        frameSchema = Schema.of(frames.type().element().type().fields().stream()
                .map(field -> field.withNullable(true))
                .toList());
        clock = new Clock(frameSchema, timeColumn, /* isOfEpisodes= */ true);
        table = new Table(frameSchema, clock, displays);
        episodeEntity = displays.claim(EntityPath.ROOT, "episode");
    }

    /** The column of each episode's frames, if the rows are episodes. */
    static Optional<Field> framesIn(Schema schema) {
        return framesIn(robotIn(schema.fields()).orElse(schema.fields()));
    }

    private static Optional<Field> framesIn(List<Field> fields) {
        return fields.stream()
                .filter(field ->
                        FRAMES.contains(field.name()) && field.type().kind().isList())
                .filter(field -> field.type().element().type().kind() == Kind.STRUCT)
                .filter(field -> field.type().element().type().fields().stream()
                        .map(Field::name)
                        .anyMatch(MARKS_OF_A_FRAME::contains))
                .findFirst();
    }

    /** The members of what {@code toRobotRows} adds. */
    private static Optional<List<Field>> robotIn(List<Field> fields) {
        return fields.stream()
                .filter(field -> field.name().equals(ROBOT) && field.type().kind() == Kind.STRUCT)
                .map(field -> field.type().fields())
                .filter(members -> framesIn(members).isPresent())
                .findFirst();
    }

    void add(Block block) {
        boolean hasRobot = robotIn(block.schema().fields()).isPresent();
        for (int row = 0; row < block.rowCount(); row++) {
            List<Named> columns = new ArrayList<>(Named.allOf(block.slice(row, row + 1)));
            if (hasRobot) {
                Named robot = Named.find(columns, ROBOT).orElseThrow();
                columns.remove(robot);
                add(Named.membersOf(robot.column()), columns);
            } else {
                add(columns, List.of());
            }
        }
    }

    /** Adds one episode, with the columns that {@code toRobotRows} made it from. */
    private void add(List<Named> columns, List<Named> source) {
        Named.find(columns, "dataset_info")
                .map(info -> info.column().get(0))
                .ifPresent(info -> displays.names.learn(info.toString()));
        ListColumn lists =
                (ListColumn) Named.find(columns, framesName).orElseThrow().column();
        Column frames = Cells.elementsOf(lists.isNull(0) ? lists.slice(0, 0) : lists);
        Times times = frames.size() == 0
                ? clock.ofNoRow()
                : table.add(Named.blockOf(Named.membersOf(frames), frames.size()), /* isEpisode= */ true);
        List<Named> rest = new ArrayList<>();
        for (Named column : columns) {
            List<Named> videos = Named.membersOf(column.column());
            if (column.name().equals("videos")
                    && !videos.isEmpty()
                    && videos.stream().allMatch(video -> Camera.takes(video.field()))) {
                videos.forEach(video -> cameras.computeIfAbsent(
                                video.name(), name -> new Camera(displays.claim(EntityPath.ROOT, name), displays.log))
                        .showEpisode(video.column(), times));
            } else if (!column.name().equals(framesName)) {
                rest.add(column);
            }
        }
        Named.find(columns, "tasks").ifPresent(all -> showTasks(all.column().get(0), times.slice(0, 1)));
        if (!source.isEmpty()) {
            StructColumn struct = Named.structOf(source, 1);
            rest.add(new Named(Field.of("source", struct.type()), struct));
        }
        if (!rest.isEmpty()) {
            displays.log.putPlain(episodeEntity, Named.structOf(rest, 1), times.slice(0, 1));
        }
    }

    private void showTasks(@Nullable Object all, Times start) {
        if (all instanceof List<?> texts && frameSchema.indexOf("task") < 0 && (tasks != null || !texts.isEmpty())) {
            if (tasks == null) {
                tasks = displays.of(EntityPath.ROOT, Field.of("task", Type.STRING), /* isOfBag= */ false);
            }
            tasks.show(
                    Column.of(
                            Type.STRING,
                            List.of(texts.stream().map(String::valueOf).collect(joining("\n")))),
                    start);
        }
    }
}
