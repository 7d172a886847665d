package io.sluice.internal.episodes;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.RobotOptions;
import io.sluice.Settings;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.episodes.EpisodeOptions;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where in a row the parts of an episode are. Each key here is a whole path from the row. */
public final class FrameKeys {
    static final String TASK = "task";
    static final String TIMESTAMP = "timestamp";
    static final String FRAME_INDEX = "frame_index";
    static final String FILE_PATH = "file_path";
    private static final int MOST_KEYS_SHOWN = 30;
    private static final Set<String> BOOKKEEPING =
            Set.of(TASK, TIMESTAMP, FRAME_INDEX, "episode_index", "index", "task_index", "log_time_ns");

    final boolean rowsAreFrames;
    /** Each feature, with the keys that it is joined from. */
    final Map<String, List<String>> features = new LinkedHashMap<>();

    final Map<String, String> cameras = new LinkedHashMap<>();
    final @Nullable String task;
    final @Nullable String time;
    final @Nullable String id;
    final @Nullable String episode;
    final @Nullable String fps;
    final @Nullable String robotType;
    /** The struct that {@code toRobotRows} made, with a slash; or else empty. */
    final String root;

    private final Settings settings;
    private final List<Named> columns;
    /** The list of frames, with a slash; or else empty. */
    private final String nest;
    /** Whether the frames have LeRobot's names already, so that all their columns are features. */
    private final boolean isNamed;

    public FrameKeys(Schema schema, Settings settings) {
        this.settings = settings;
        columns = schema.fields().stream()
                .map(field -> new Named(field, Column.nulls(field.type(), 0)))
                .toList();
        root = has("robot/frames") ? "robot/" : "";
        nest = settings.find(RobotOptions.NESTED_FRAMES_KEY)
                .map(key -> Named.require(columns, key, RobotOptions.NESTED_FRAMES_KEY)
                        .name())
                .or(() -> Stream.of(root + "frames", "steps", "records")
                        .filter(this::isListOfStructs)
                        .findFirst())
                .map(key -> key + "/")
                .orElse("");
        isNamed = nest.equals(root + "frames/") || (nest.isEmpty() && has("task_index") && has("index"));
        findCameras();
        findFeatures();
        task = keyOr(
                RobotOptions.TASK_KEY,
                TASK,
                "tasks",
                "language_instruction",
                "observation/natural_language_instruction");
        time = keyOr(RobotOptions.TIMESTAMP_KEY, TIMESTAMP);
        id = keyOr(RobotOptions.EPISODE_ID_KEY);
        fps = keyOr(RobotOptions.FPS_KEY, "fps");
        robotType = keyOr(RobotOptions.ROBOT_TYPE_KEY, "robot_type");
        episode = settings.find(EpisodeOptions.EPISODE_COLUMN)
                .map(key -> Named.require(columns, key, EpisodeOptions.EPISODE_COLUMN)
                        .name())
                .or(() -> Stream.of(id, root + "episode_id", "episode_index", "episode")
                        .filter(key -> key != null && has(key))
                        .findFirst())
                .orElse(null);
        rowsAreFrames = tellsFrames();
        drop();
    }

    private boolean has(String key) {
        return Named.find(columns, key).isPresent();
    }

    private Type typeOf(String key) {
        return Named.find(columns, key).orElseThrow().column().type();
    }

    private boolean isListOfStructs(String key) {
        return has(key)
                && typeOf(key).kind().isList()
                && typeOf(key).element().type().kind() == Kind.STRUCT;
    }

    /** Among the frames first. */
    private Optional<String> find(String key) {
        return Stream.of(nest + key, root + key, key).filter(this::has).findFirst();
    }

    private String require(String key, Option<?> option) {
        return find(key)
                .orElseGet(() -> Named.require(
                                Stream.concat(inFrames().stream(), columns.stream())
                                        .distinct()
                                        .toList(),
                                key,
                                option)
                        .name());
    }

    private @Nullable String keyOr(Option<String> option, String... usual) {
        return settings.find(option)
                .map(key -> require(key, option))
                .or(() -> Stream.of(usual).flatMap(key -> find(key).stream()).findFirst())
                .orElse(null);
    }

    private List<Named> inFrames() {
        return nest.isEmpty()
                ? columns
                : Named.find(columns, nest.substring(0, nest.length() - 1))
                        .orElseThrow()
                        .members();
    }

    private void findCameras() {
        List<Named> gathered =
                Named.find(columns, root + "videos").map(Named::members).orElse(List.of());
        gathered.stream()
                .filter(video -> Videos.isVideo(video.column().type()))
                .forEach(video -> cameras.put(cameraName(video.name()), root + "videos/" + video.name()));
        inFrames().stream()
                .filter(this::isCamera)
                .forEach(found -> cameras.put(cameraName(found.name()), nest + found.name()));
        // RLDS has them in a struct.
        Named.find(inFrames(), "observation").map(Named::members).orElse(List.of()).stream()
                .filter(this::isCamera)
                .forEach(found -> cameras.putIfAbsent(cameraName(found.name()), nest + "observation/" + found.name()));
        Map<String, String> named = new LinkedHashMap<>();
        Episodes.items(settings, RobotOptions.VIDEO_KEYS)
                .forEach((name, key) -> named.put(cameraName(name), require(key, RobotOptions.VIDEO_KEYS)));
        // A camera that is named is not there a second time under its own name.
        cameras.values().removeAll(named.values());
        cameras.putAll(named);
    }

    private static String cameraName(String name) {
        return name.startsWith(Episodes.OBSERVATION) ? name : Episodes.OBSERVATION + "images." + name;
    }

    /** Where keys name the cameras among arrays, a file's other pictures are left alone like its other arrays. */
    private boolean isCamera(Named column) {
        Field cell = nest.isEmpty() ? column.field() : column.field().type().element();
        boolean isImage = cell.type().kind() == Kind.STRUCT
                && Schema.of(cell.type().fields()).indexOf("bytes") >= 0;
        boolean isTagged =
                Set.of("image", "video", "packets").contains(cell.metadata().getOrDefault(Field.ASSET, ""));
        return (isNamed && (isImage || isTagged))
                || (isTagged && settings.find(RobotOptions.VIDEO_KEYS).isEmpty())
                || column.name().startsWith(Episodes.OBSERVATION + "images.");
    }

    private void findFeatures() {
        for (Named column : inFrames()) {
            String name = column.name();
            boolean isFeature = (isNamed && !nest.isEmpty())
                    ? !BOOKKEEPING.contains(name)
                    : name.matches("action|(action|observation|next)\\..+");
            if (isFeature && !cameras.containsValue(nest + name)) {
                features.put(name, List.of(nest + name));
            }
        }
        Map<String, List<String>> named = new LinkedHashMap<>();
        settings.find(RobotOptions.ACTION_KEY)
                .map(keys -> Episodes.keysIn(keys, key -> find(key).isPresent()))
                .ifPresent(keys -> named.put("action", requireAll(keys, RobotOptions.ACTION_KEY)));
        settings.find(RobotOptions.STATE_KEY)
                .ifPresent(keys -> named.put(Episodes.STATE, requireAll(keys, RobotOptions.STATE_KEY)));
        for (Option<List<String>> option : List.of(RobotOptions.EXTRA_OBSERVATION_KEYS, RobotOptions.FEATURE_KEYS)) {
            Episodes.items(settings, option).forEach((item, key) -> {
                String name = option == RobotOptions.FEATURE_KEYS ? item : Episodes.observationName(item);
                if (named.put(name, List.of(require(key, option))) != null
                        || BOOKKEEPING.contains(name)
                        || cameras.containsKey(name)) {
                    throw Episodes.clash(name);
                }
            });
        }
        features.putAll(named);
        if (features.isEmpty() && cameras.isEmpty()) {
            throw new OptionException("the rows have no action, state or camera under LeRobot's names; name them, as in"
                    + " --robot actionKey=KEY. The keys are: "
                    + Messages.printable(String.join(
                            ", ", Iterables.limit(Lists.transform(inFrames(), Named::name), MOST_KEYS_SHOWN))));
        }
    }

    private List<String> requireAll(List<String> keys, Option<?> option) {
        return keys.stream().map(key -> require(key, option)).toList();
    }

    private void drop() {
        List<String> known = Stream.concat(features.keySet().stream(), cameras.keySet().stream())
                .toList();
        for (String given : settings.find(EpisodeOptions.DROP_FEATURES).orElse(List.of())) {
            String name = known.contains(given) ? given : cameraName(given);
            if (!known.contains(name)) {
                throw OptionException.unknown("feature", given, known);
            }
            features.remove(name);
            cameras.remove(name);
        }
    }

    /** An episode's series is a list of any length, and a frame's vector is one of a fixed length, or comes with its episode. */
    private boolean tellsFrames() {
        if (settings.find(EpisodeOptions.EPISODE_COLUMN).isPresent()) {
            return true;
        }
        if (settings.get(EpisodeOptions.EPISODE_ROWS) || !nest.isEmpty()) {
            return false;
        }
        Type type = typeOf(
                features.isEmpty()
                        ? cameras.values().iterator().next()
                        : features.values().iterator().next().get(0));
        boolean areFrames = (has(FRAME_INDEX) && !typeOf(FRAME_INDEX).kind().isList())
                || type.kind() != Kind.LIST
                || (episode != null && !type.element().type().kind().isList());
        if (areFrames && episode == null) {
            throw new OptionException("each row looks like a frame, but no column names its episode; give that as"
                    + " episodeColumn, or set episodeRows if each row is an episode");
        }
        return areFrames;
    }

    private Stream<String> keys() {
        return Stream.of(
                        features.values().stream().flatMap(List::stream),
                        cameras.values().stream(),
                        Stream.of(task, time, id, episode, fps, robotType).flatMap(Stream::ofNullable))
                .flatMap(keys -> keys);
    }

    Map<String, String> origins() {
        Map<String, String> sole = new HashMap<>(cameras);
        features.forEach((name, parts) -> {
            if (parts.size() == 1) {
                sole.put(name, parts.get(0));
            }
        });
        sole.replaceAll((name, key) -> key.substring(key.lastIndexOf('/') + 1));
        return Map.copyOf(sole);
    }

    /** The columns that have to be read. */
    public List<String> usedColumns() {
        List<String> keys = keys().toList();
        return columns.stream()
                .map(Named::name)
                .filter(name -> isNamed
                        || Set.of(FRAME_INDEX, FILE_PATH, Episodes.DEPTH_SCALES).contains(name)
                        || keys.stream().anyMatch(key -> (key + "/").startsWith(name + "/")))
                .toList();
    }

    /** The keys of the values that no feature has. */
    public List<String> unused() {
        List<String> unused = new ArrayList<>();
        List<String> used = keys().toList();
        if (!isNamed || nest.isEmpty()) {
            columns.forEach(column -> addUnused(column, column.name(), used, unused));
        }
        return unused;
    }

    private void addUnused(Named column, String key, List<String> used, List<String> unused) {
        boolean isHolder = (key + "/").equals(nest) || used.stream().anyMatch(other -> other.startsWith(key + "/"));
        if (isHolder && !column.members().isEmpty()) {
            column.members().forEach(member -> addUnused(member, key + "/" + member.name(), used, unused));
        } else if (!used.contains(key)
                && !BOOKKEEPING.contains(column.name())
                && !key.equals(FILE_PATH)
                && !column.name().startsWith("mcap.")) {
            unused.add(key.startsWith(nest) ? key.substring(nest.length()) : key);
        }
    }
}
