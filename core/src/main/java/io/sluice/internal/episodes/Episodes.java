package io.sluice.internal.episodes;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.internal.base.OptionText;
import io.sluice.internal.data.Columns;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the column {@code robot} of one block. */
public final class Episodes {
    static final String COLUMN = "robot";
    static final String OBSERVATION = "observation.";
    static final String DEPTH_SCALES = "depth_scales";
    static final String STATE = OBSERVATION + "state";

    private final Settings settings;
    private final int rows;
    private final List<Named> columns;

    /** Where the keys of frames are looked up. */
    private final List<Named> inFrames;

    private Episodes(Block block, Settings settings) {
        this.settings = settings;
        rows = block.rowCount();
        columns = Named.allOf(block);
        inFrames = given(RobotOptions.NESTED_FRAMES_KEY, columns)
                .map(Named::members)
                .orElse(columns);
    }

    @CanIgnoreReturnValue
    public static Settings checked(List<Setting> given) {
        return Settings.of("toRobotRows", RobotOptions.all(), given);
    }

    public static Block addTo(Block block, Settings settings) {
        if (block.schema().indexOf(COLUMN) >= 0) {
            throw new OptionException("toRobotRows adds the column 'robot', which exists; rename or drop that first");
        }
        Column robot = new Episodes(block, settings).build();
        return Columns.put(block, Field.of(COLUMN, robot.type()), robot);
    }

    private Optional<Named> given(Option<String> option, List<Named> scope) {
        return settings.find(option).map(key -> Named.require(scope, key, option));
    }

    private Column constantOr(Option<?> literal, Option<String> key, Type type) {
        return settings.find(literal)
                .map(value -> Column.repeat(type, value, rows))
                .or(() -> given(key, columns)
                        .map(found ->
                                Columns.named(found.name(), () -> found.column().cast(type))))
                .orElse(Column.nulls(type, rows));
    }

    private Column build() {
        Column ids = given(RobotOptions.EPISODE_ID_KEY, columns)
                .map(Episodes::asText)
                .orElse(Column.repeat(Type.STRING, "-1", rows));
        Column fps = constantOr(RobotOptions.FPS, RobotOptions.FPS_KEY, Type.FLOAT64);
        Map<String, List<Named>> series = seriesByName();
        Map<String, Named> cameras = cameras();
        List<Named> counted = new ArrayList<>();
        given(RobotOptions.NESTED_FRAMES_KEY, columns)
                .filter(Episodes::isSeries)
                .ifPresent(counted::add);
        series.values().forEach(counted::addAll);
        cameras.values().stream().filter(Episodes::isSeries).forEach(counted::add);
        counted.forEach(Named::series);
        FrameCounts counts = new FrameCounts(counted, ids);

        List<Named> members = new ArrayList<>(List.of(
                Named.of("episode_id", ids),
                Named.of("tasks", tasks()),
                Named.of("fps", fps),
                Named.of("robot_type", constantOr(RobotOptions.ROBOT_TYPE, RobotOptions.ROBOT_TYPE_KEY, Type.STRING)),
                Named.of("frames", frames(series, counts, fps))));
        List<Named> videos = new ArrayList<>();
        cameras.forEach((name, source) -> videos.add(new Named(Video.field(name), Videos.of(source, fps))));
        addStruct("videos", videos, members);
        addStruct(DEPTH_SCALES, depthScales(cameras), members);
        addStruct("stats", stats(), members);
        return Named.struct(members, rows);
    }

    private static boolean isSeries(Named column) {
        return column.column().type().kind().isList();
    }

    /** Parquet cannot store a struct without fields. */
    private void addStruct(String name, List<Named> fields, List<Named> members) {
        if (!fields.isEmpty()) {
            members.add(Named.of(name, Named.struct(fields, rows)));
        }
    }

    private static Column asText(Named ids) {
        Column column = ids.column();
        if (column.type().equals(Type.BINARY)) {
            return Columns.named(ids.name(), () -> column.cast(Type.STRING));
        }
        return Column.of(
                Type.STRING,
                IntStream.range(0, column.size())
                        .mapToObj(row -> column.isNull(row) ? null : column.text(row))
                        .toList());
    }

    /** The columns of a frame, each with the series that it is joined from. */
    private Map<String, List<Named>> seriesByName() {
        Map<String, List<Named>> series = new LinkedHashMap<>();
        given(RobotOptions.TIMESTAMP_KEY, inFrames)
                .or(() -> Named.find(inFrames, "timestamp").filter(Episodes::isSeries))
                .ifPresent(found -> series.put("timestamp", List.of(found)));
        List<Named> action = settings.find(RobotOptions.ACTION_KEY)
                .map(keys -> keysIn(keys, key -> Named.find(inFrames, key).isPresent()).stream()
                        .map(key -> Named.require(inFrames, key, RobotOptions.ACTION_KEY))
                        .toList())
                .orElse(Named.find(inFrames, "action").stream().toList());
        if (!action.isEmpty()) {
            series.put("action", action);
        }
        List<Named> state = settings.find(RobotOptions.STATE_KEY)
                .map(keys -> keys.stream()
                        .map(key -> Named.require(inFrames, key, RobotOptions.STATE_KEY))
                        .toList())
                .orElse(Named.find(inFrames, STATE).stream().toList());
        if (!state.isEmpty()) {
            series.put(STATE, state);
        }
        for (Option<List<String>> option : List.of(RobotOptions.EXTRA_OBSERVATION_KEYS, RobotOptions.FEATURE_KEYS)) {
            selected(option, inFrames).forEach((name, found) -> {
                String column = option == RobotOptions.FEATURE_KEYS ? name : observationName(name);
                if (series.put(column, List.of(found)) != null || column.equals("frame_index")) {
                    throw clash(column);
                }
            });
        }
        return series;
    }

    static String observationName(String name) {
        return name.startsWith(OBSERVATION) ? name : OBSERVATION + name;
    }

    /** One key, even if it has a comma, or else a list of them. */
    static List<String> keysIn(String text, Predicate<String> isKey) {
        return isKey.test(text) ? List.of(text) : OptionText.parseList(text);
    }

    /** The keys of items such as {@code name=key}, by name. A bare key is named after its last part. */
    static Map<String, String> items(Settings settings, Option<List<String>> option) {
        Map<String, String> byName = new LinkedHashMap<>();
        for (String item : settings.find(option).orElse(List.of())) {
            int equals = item.indexOf('=');
            String key = item.substring(equals + 1);
            String name = equals < 0 ? key.substring(key.lastIndexOf('/') + 1) : item.substring(0, equals);
            if (byName.put(name, key) != null) {
                throw clash(name);
            }
        }
        return byName;
    }

    private Map<String, Named> selected(Option<List<String>> option, List<Named> scope) {
        Map<String, Named> byName = new LinkedHashMap<>();
        items(settings, option).forEach((name, key) -> byName.put(name, Named.require(scope, key, option)));
        return byName;
    }

    static OptionException clash(String name) {
        return new OptionException("two keys would be named " + Messages.quote(name) + "; write one as name=key");
    }

    private List<Named> everywhere() {
        return Stream.concat(inFrames.stream(), columns.stream()).distinct().toList();
    }

    private Map<String, Named> cameras() {
        Map<String, Named> cameras = new LinkedHashMap<>();
        Videos.taggedIn(columns).forEach(tagged -> cameras.put(tagged.name(), tagged));
        cameras.putAll(selected(RobotOptions.VIDEO_KEYS, everywhere()));
        return cameras;
    }

    /** The scale of a depth camera follows it to its new name. */
    private List<Named> depthScales(Map<String, Named> cameras) {
        List<Named> scales =
                Named.find(columns, DEPTH_SCALES).map(Named::members).orElse(List.of());
        List<Named> kept = new ArrayList<>();
        cameras.forEach((name, source) -> Named.find(scales, source.name().replaceFirst("^videos/", ""))
                .ifPresent(scale -> kept.add(scale.withName(name))));
        return kept;
    }

    private static Column frames(Map<String, List<Named>> series, FrameCounts counts, Column fps) {
        ColumnBuilder indexes = ColumnBuilder.of(Type.INT64);
        ColumnBuilder times = ColumnBuilder.of(Type.FLOAT64);
        for (int episode = 0; episode < counts.episodes(); episode++) {
            double rate = fps.get(episode) instanceof Double known ? known : Double.NaN;
            for (int frame = 0; frame < counts.of(episode); frame++) {
                indexes.addLong(frame);
                if (rate > 0) {
                    times.addDouble(frame / rate);
                } else {
                    times.addNull();
                }
            }
        }
        List<Named> members = new ArrayList<>(List.of(Named.of("frame_index", indexes.build())));
        if (!series.containsKey("timestamp")) {
            members.add(Named.of("timestamp", times.build()));
        }
        series.forEach((name, parts) -> {
            List<Named> flat = parts.stream().map(counts::flatten).toList();
            members.add(flat.size() == 1 ? flat.get(0).withName(name) : Named.of(name, States.joined(flat)));
        });
        return counts.perEpisode(Named.struct(members, counts.total()));
    }

    private Column tasks() {
        Optional<String> fixed = settings.find(RobotOptions.TASK);
        if (fixed.isPresent()) {
            return Column.repeat(Type.list(Type.STRING), List.of(fixed.get()), rows);
        }
        List<Named> scope = Lists.reverse(everywhere());
        Named source = given(RobotOptions.TASK_KEY, scope)
                .or(() -> Named.find(scope, "tasks"))
                .or(() -> Named.find(scope, "task"))
                .orElse(Named.of("tasks", Column.nulls(Type.STRING, rows)));
        Column texts = Columns.named(
                source.name(), () -> source.column().cast(isSeries(source) ? Type.list(Type.STRING) : Type.STRING));
        List<List<?>> tasks = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Object value = texts.get(row);
            Stream<?> items = value instanceof List<?> list ? list.stream() : Stream.ofNullable(value);
            tasks.add(items.filter(item -> item instanceof String text && !text.isBlank())
                    .distinct()
                    .toList());
        }
        return Column.of(Type.list(Type.STRING), tasks);
    }

    private List<Named> stats() {
        Optional<Named> stated = given(RobotOptions.STATS_KEY, columns);
        if (stated.isPresent() && !(stated.get().column() instanceof StructColumn)) {
            throw new OptionException(
                    "the statsKey " + Messages.quote(stated.get().name()) + " is "
                            + stated.get().column().type() + ", not a struct");
        }
        return stated.or(() -> Named.find(columns, "stats"))
                .filter(found -> found.column() instanceof StructColumn)
                .map(Named::members)
                .orElseGet(() -> Stats.withPrefix(columns, settings.get(RobotOptions.STATS_PREFIX)));
    }
}
