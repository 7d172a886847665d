package io.sluice.internal.episodes;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.ListColumn;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.internal.data.BlockRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The one {@link RobotRow}. */
public final class EpisodeRow implements RobotRow {
    /** Each of one row. */
    private final List<Named> columns;

    private EpisodeRow(List<Named> columns) {
        this.columns = columns;
    }

    public static RobotRow of(Row row) {
        checkArgument(row instanceof BlockRow, "not a row of Sluice's own");
        BlockRow stored = (BlockRow) row;
        List<Named> all = Named.allOf(stored.block().slice(stored.index(), stored.index() + 1));
        List<Named> columns = Named.find(all, Episodes.COLUMN)
                .filter(robot -> robot.column() instanceof StructColumn)
                .map(Named::members)
                .orElse(all);
        if (Named.find(columns, "frames")
                .filter(frames ->
                        frames.column() instanceof ListColumn lists && lists.elements() instanceof StructColumn)
                .isEmpty()) {
            throw new OptionException(
                    "the row has no frames; call toRobotRows first, or keep the column 'robot' or 'frames'");
        }
        return new EpisodeRow(columns);
    }

    private Optional<Column> present(String name) {
        return Named.find(columns, name).map(Named::column).filter(column -> !column.isNull(0));
    }

    private List<Named> membersOf(String name) {
        return Named.find(columns, name).map(Named::members).orElse(List.of());
    }

    @Override
    public String episodeId() {
        return present("episode_id")
                .or(() -> present("episode_index"))
                .map(id -> id.text(0))
                .orElse("-1");
    }

    @Override
    public int numFrames() {
        return frames().rowCount();
    }

    @Override
    public List<String> tasks() {
        return present("tasks").map(tasks -> tasks.get(0)).orElse(List.of()) instanceof List<?> tasks
                ? tasks.stream().map(String::valueOf).toList()
                : List.of();
    }

    @Override
    public OptionalDouble fps() {
        return present("fps")
                .map(fps -> OptionalDouble.of(((FixedColumn) fps.cast(Type.FLOAT64)).getDouble(0)))
                .orElse(OptionalDouble.empty());
    }

    @Override
    public Optional<String> robotType() {
        return present("robot_type").map(type -> type.text(0));
    }

    @Override
    public Block frames() {
        ListColumn lists = Named.find(columns, "frames").orElseThrow().series();
        Column frames = lists.elements().slice(lists.start(0), lists.isNull(0) ? lists.start(0) : lists.end(0));
        return blockOf(Named.of("frames", frames).members(), frames.size());
    }

    private static Block blockOf(List<Named> members, int rows) {
        return new Block(
                Schema.of(members.stream().map(Named::field).toList()),
                rows,
                members.stream().map(Named::column).toList());
    }

    @Override
    public Map<String, Column> observations() {
        Map<String, Column> observations = new LinkedHashMap<>();
        for (Named column : Named.allOf(frames())) {
            if (column.name().startsWith(Episodes.OBSERVATION)) {
                observations.put(column.name().substring(Episodes.OBSERVATION.length()), column.column());
            }
        }
        return observations;
    }

    @Override
    public Map<String, Video> videos() {
        return byName(membersOf("videos"), (row, name) -> row.get(name, Video.class));
    }

    @Override
    public Map<String, DepthScale> depthScales() {
        return byName(membersOf(Episodes.DEPTH_SCALES), (row, name) -> row.get(name, DepthScale.class));
    }

    @Override
    public Map<String, Row> stats() {
        List<Named> features = membersOf("stats").isEmpty() ? Stats.withPrefix(columns, "stats/") : membersOf("stats");
        return byName(
                features.stream()
                        .filter(feature -> feature.column() instanceof StructColumn)
                        .toList(),
                Row::getRow);
    }

    private static <T> Map<String, T> byName(List<Named> members, BiFunction<Row, String, @Nullable T> getter) {
        Row row = blockOf(members, 1).row(0);
        Map<String, T> values = new LinkedHashMap<>();
        for (Named member : members) {
            T value = getter.apply(row, member.name());
            if (value != null) {
                values.put(member.name(), value);
            }
        }
        return values;
    }
}
