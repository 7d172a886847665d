package io.sluice.reader.tfrecord;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import java.util.List;

/** The options of {@code Sluice.readTfds}, beyond those of {@link ReadOptions}. */
public final class TfdsOptions {
    public static final Option<String> SPLIT = Option.text(
                    "split", "A split or slices of splits, such as train[10:20], train[:5%] or train+val.")
            .withDefault("train");
    public static final Option<Boolean> TABLE =
            Option.flag("table", "Makes a row of each step of an RLDS episode, instead of each episode.");
    public static final Option<String> DATA_DIR =
            Option.text("dataDir", "The folder of all datasets. An input is then a name, or name/config:version.");
    public static final Option<String> CONFIG = Option.text("config", "The dataset's configuration.");
    public static final Option<Long> EXAMPLES_PER_SHARD = Option.number(
                    "examplesPerShard",
                    1,
                    Long.MAX_VALUE,
                    "The size of a shard, unless numShards or targetShardBytes is set.")
            .withDefault(10_000L);
    public static final Option<Boolean> DECODE_IMAGES =
            Option.flag("decodeImages", "Gives images as pixels instead of encoded bytes.");
    public static final Option<Boolean> AS_SUPERVISED =
            Option.flag("asSupervised", "Gives the columns input and target, from the dataset's supervisedKeys.");
    public static final Option<Boolean> STRINGS_AS_BYTES =
            Option.flag("stringsAsBytes", "Gives strings as binary, for a dataset whose strings are not all UTF-8.");
    public static final Option<List<String>> VIDEOS = Option.list(
            "videos", "Sequences of images to move into the column videos, each as a path or as name=path.");
    public static final Option<Double> FPS = Option.of(
                    "fps",
                    "N",
                    "The frames in a second of those videos; without it, they have no rate.",
                    Double::valueOf)
            .requiring(fps -> fps > 0 && Double.isFinite(fps), "a number above 0");

    private TfdsOptions() {}

    public static Setting split(String split) {
        return SPLIT.is(split);
    }

    public static Setting table() {
        return TABLE.is(true);
    }

    public static Setting dataDir(String folder) {
        return DATA_DIR.is(folder);
    }

    public static Setting config(String name) {
        return CONFIG.is(name);
    }

    public static Setting examplesPerShard(long examples) {
        return EXAMPLES_PER_SHARD.is(examples);
    }

    public static Setting decodeImages() {
        return DECODE_IMAGES.is(true);
    }

    public static Setting asSupervised() {
        return AS_SUPERVISED.is(true);
    }

    public static Setting stringsAsBytes() {
        return STRINGS_AS_BYTES.is(true);
    }

    /** Each is a path such as {@code steps/observation/image}, named by its last part, or {@code name=path}. */
    public static Setting videos(String... selection) {
        return VIDEOS.is(List.of(selection));
    }

    public static Setting fps(double framesPerSecond) {
        return FPS.is(framesPerSecond);
    }
}
