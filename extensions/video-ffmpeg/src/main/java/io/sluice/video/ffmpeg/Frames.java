package io.sluice.video.ffmpeg;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.data.RobotRow;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.video.ffmpeg.internal.DepthConverter;
import io.sluice.video.ffmpeg.internal.FrameCursor;
import io.sluice.video.ffmpeg.internal.RgbConverter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes video values. A cursor is for one thread at a time, and any number of them may run at once. */
public final class Frames {
    private Frames() {}

    /** As {@link #decode(Video, Map)}, with no storage options. */
    public static Cursor<Frame> decode(Video video) {
        return decode(video, Map.of());
    }

    /**
     * The frames in a video's range [fromS, toS), in the order in which they are shown. Ranges that meet share no frame
     * and lose none. The cursor holds native memory until it ends, fails or is closed, and throws as this method does.
     *
     * @param storageOptions those that a reader would need for the video's path
     * @throws DataException if the video is damaged, is in an unknown format, holds depths, or ends before its range does
     * @throws StorageException if its file cannot be read
     */
    public static Cursor<Frame> decode(Video video, Map<String, String> storageOptions) {
        return FrameCursor.open(video, storageOptions, RgbConverter::new);
    }

    /** As {@link #decodeDepth(RobotRow, String, Map)}, with no storage options. */
    public static Cursor<DepthFrame> decodeDepth(RobotRow episode, String camera) {
        return decodeDepth(episode, camera, Map.of());
    }

    /** The depths that one camera of an episode recorded, by the episode's scale for it, if it has one. */
    public static Cursor<DepthFrame> decodeDepth(RobotRow episode, String camera, Map<String, String> storageOptions) {
        Video video = episode.videos().get(camera);
        if (video == null) {
            throw OptionException.unknown("camera", camera, episode.videos().keySet());
        }
        return decodeDepth(video, episode.depthScales().get(camera), storageOptions);
    }

    /**
     * As {@link #decode(Video, Map)}, for a video of one channel, whose samples keep all their bits.
     *
     * @param scale what the samples of a 12-bit video stand for; null for any other, whose stored numbers are given
     */
    public static Cursor<DepthFrame> decodeDepth(
            Video video, @Nullable DepthScale scale, Map<String, String> storageOptions) {
        return FrameCursor.open(video, storageOptions, resources -> new DepthConverter(scale));
    }
}
