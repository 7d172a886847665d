package io.sluice;

import com.google.common.collect.Lists;
import java.util.List;

/** The options of {@link Pipeline#toRobotRows}. A key is a column's name, or else a path into structs, parted by slashes. */
public final class RobotOptions {
    public static final Option<String> EPISODE_ID_KEY =
            Option.text("episodeIdKey", "The episode's id; without it, -1.");
    public static final Option<String> TASK = Option.text("task", "The task of every episode; it wins over taskKey.");
    public static final Option<String> TASK_KEY =
            Option.text("taskKey", "A text or a list of them; by default tasks, or else task.");
    public static final Option<Double> FPS = Option.of(
                    "fps", "NUMBER", "Frames in a second; it wins over fpsKey.", Double::valueOf)
            .requiring(fps -> fps > 0 && Double.isFinite(fps), "a number above 0");
    public static final Option<String> FPS_KEY = Option.text("fpsKey", "Each episode's frames in a second.");
    public static final Option<String> ROBOT_TYPE =
            Option.text("robotType", "The robot's type; it wins over robotTypeKey.");
    public static final Option<String> ROBOT_TYPE_KEY = Option.text("robotTypeKey", "Each episode's robot type.");
    public static final Option<String> NESTED_FRAMES_KEY =
            Option.text("nestedFramesKey", "A column of frames, inside which the keys of frames are looked up.");
    public static final Option<String> TIMESTAMP_KEY =
            Option.text("timestampKey", "Each frame's time; by default timestamp, or else its index over fps.");
    public static final Option<String> ACTION_KEY =
            Option.text("actionKey", "Each frame's action, joined from one or more keys; by default action.");
    public static final Option<List<String>> STATE_KEY =
            Option.list("stateKey", "Each frame's state, joined from one or more keys; by default observation.state.");
    public static final Option<List<String>> EXTRA_OBSERVATION_KEYS =
            Option.list("extraObservationKeys", "More observations, each as key or name=key.");
    public static final Option<List<String>> FEATURE_KEYS = Option.list(
            "featureKeys", "Other values of each frame, each as key or name=key, as in next.reward=rewards.");
    public static final Option<List<String>> VIDEO_KEYS =
            Option.list("videoKeys", "Videos beyond the tagged columns, each as key or name=key.");
    public static final Option<String> STATS_KEY = Option.text("statsKey", "A struct of statistics; by default stats.");
    public static final Option<String> STATS_PREFIX = Option.text(
                    "statsPrefix", "The start of columns named <prefix><feature>/<statistic>.")
            .withDefault("stats/");

    private RobotOptions() {}

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(
                EPISODE_ID_KEY,
                TASK,
                TASK_KEY,
                FPS,
                FPS_KEY,
                ROBOT_TYPE,
                ROBOT_TYPE_KEY,
                NESTED_FRAMES_KEY,
                TIMESTAMP_KEY,
                ACTION_KEY,
                STATE_KEY,
                EXTRA_OBSERVATION_KEYS,
                FEATURE_KEYS,
                VIDEO_KEYS,
                STATS_KEY,
                STATS_PREFIX);
    }

    public static Setting episodeIdKey(String key) {
        return EPISODE_ID_KEY.is(key);
    }

    public static Setting task(String text) {
        return TASK.is(text);
    }

    public static Setting taskKey(String key) {
        return TASK_KEY.is(key);
    }

    public static Setting fps(double framesPerSecond) {
        return FPS.is(framesPerSecond);
    }

    public static Setting fpsKey(String key) {
        return FPS_KEY.is(key);
    }

    public static Setting robotType(String type) {
        return ROBOT_TYPE.is(type);
    }

    public static Setting robotTypeKey(String key) {
        return ROBOT_TYPE_KEY.is(key);
    }

    public static Setting nestedFramesKey(String key) {
        return NESTED_FRAMES_KEY.is(key);
    }

    public static Setting timestampKey(String key) {
        return TIMESTAMP_KEY.is(key);
    }

    public static Setting actionKey(String key) {
        return ACTION_KEY.is(key);
    }

    public static Setting actionKey(String first, String... more) {
        return ACTION_KEY.is(String.join(",", Lists.asList(first, more)));
    }

    public static Setting featureKeys(String... keys) {
        return FEATURE_KEYS.is(List.of(keys));
    }

    public static Setting stateKey(String... keys) {
        return STATE_KEY.is(List.of(keys));
    }

    public static Setting extraObservationKeys(String... keys) {
        return EXTRA_OBSERVATION_KEYS.is(List.of(keys));
    }

    public static Setting videoKeys(String... keys) {
        return VIDEO_KEYS.is(List.of(keys));
    }

    public static Setting statsKey(String key) {
        return STATS_KEY.is(key);
    }

    public static Setting statsPrefix(String prefix) {
        return STATS_PREFIX.is(prefix);
    }
}
