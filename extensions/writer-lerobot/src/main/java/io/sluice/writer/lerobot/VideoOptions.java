package io.sluice.writer.lerobot;

import io.sluice.Experimental;
import io.sluice.Option;
import io.sluice.Setting;
import io.sluice.video.ffmpeg.VideoCodec;
import java.util.List;

/**
 * The options of the LeRobot writer that say how cameras are stored. The codec's four have no default value, since
 * naming one also means that videos are encoded again instead of being copied.
 */
@Experimental
public final class VideoOptions {
    public static final Option<VideoCodec> VIDEO_CODEC = Option.choice(
            "videoCodec", VideoCodec.class, "The codec of videos; by default av1, and a video file is copied.");

    public static final Option<Long> CRF =
            Option.number("crf", 1, 63, "The loss in videos, by default 30. Less gives better and larger files.");

    public static final Option<Long> KEY_INTERVAL = Option.number(
            "keyInterval", 1, 10_000, "The frames from one key frame to the next, by default 2. More slows training.");

    public static final Option<Long> PRESET =
            Option.number("preset", 0, 13, "The speed of the AV1 encoder, by default 12. Less gives smaller files.");

    public static final Option<Long> VIDEO_FILE_MB = Option.number(
                    "videoFileMb", 1, 1 << 20, "The size in MiB at which a camera's next video file starts.")
            .withDefault(200L);

    public static final Option<Boolean> PICTURES =
            Option.flag("pictures", "Stores cameras without loss, as images in the data files, instead of as videos.");

    public static final Option<PixelRange> PIXEL_RANGE = Option.of(
            "pixelRange",
            "LOW..HIGH",
            "Black and white in colour pictures that are not uint8, such as 0..1. They are rounded to 8 bits.",
            PixelRange::parse);

    public static final Option<Boolean> DROP_AUDIO =
            Option.flag("dropAudio", "Leaves out the sound of video files, which is otherwise an error.");

    public static final Option<Boolean> RETIME_VIDEOS =
            Option.flag("retimeVideos", "Takes a video file's pictures one for each frame, whatever its own rate.");

    private VideoOptions() {}

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(
                VIDEO_CODEC,
                CRF,
                KEY_INTERVAL,
                PRESET,
                VIDEO_FILE_MB,
                PICTURES,
                PIXEL_RANGE,
                DROP_AUDIO,
                RETIME_VIDEOS);
    }

    public static Setting videoCodec(VideoCodec codec) {
        return VIDEO_CODEC.is(codec);
    }

    public static Setting crf(long crf) {
        return CRF.is(crf);
    }

    public static Setting keyInterval(long frames) {
        return KEY_INTERVAL.is(frames);
    }

    public static Setting preset(long preset) {
        return PRESET.is(preset);
    }

    public static Setting videoFileMb(long megabytes) {
        return VIDEO_FILE_MB.is(megabytes);
    }

    public static Setting pictures() {
        return PICTURES.is(true);
    }

    public static Setting pixelRange(double black, double white) {
        return PIXEL_RANGE.is(new PixelRange(black, white));
    }

    public static Setting dropAudio() {
        return DROP_AUDIO.is(true);
    }

    public static Setting retimeVideos() {
        return RETIME_VIDEOS.is(true);
    }
}
