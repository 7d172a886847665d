package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Video;
import io.sluice.episodes.Footage;
import io.sluice.spi.Messages;
import io.sluice.video.ffmpeg.VideoFile;
import io.sluice.writer.lerobot.VideoOptions;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The video files that one camera reads, which stay open from episode to episode. Any thread may call it. */
final class SourceFiles implements AutoCloseable {
    private record Idle(String path, VideoFile file) {}

    private final Map<String, String> storageOptions;
    private final double fps;
    private final boolean dropsAudio;
    private final boolean retimes;
    private final Deque<Idle> idle = new ArrayDeque<>();

    SourceFiles(Cameras.Context context, double fps) {
        this.fps = fps;
        storageOptions = context.inputStorageOptions();
        dropsAudio = context.settings().get(VideoOptions.DROP_AUDIO);
        retimes = context.settings().get(VideoOptions.RETIME_VIDEOS);
    }

    /** Lends a clip's file to one thread. No more are ever open than have been in use at once. */
    @CanIgnoreReturnValue
    <T> T use(Footage.Clip clip, Function<VideoFile, T> work) {
        String path = requireNonNull(clip.video().path());
        Idle spare = take(path);
        if (spare != null && !spare.path().equals(path)) {
            spare.file().close();
            spare = null;
        }
        VideoFile file = spare == null ? VideoFile.open(path, storageOptions) : spare.file();
        try {
            if (!dropsAudio && file.hasAudio()) {
                throw new DataException(Messages.location(path)
                        + " has sound, and only its pictures can be written; set dropAudio to leave the sound out");
            }
            T result = work.apply(file);
            synchronized (this) {
                idle.add(new Idle(path, file));
            }
            return result;
        } catch (RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    private synchronized @Nullable Idle take(String path) {
        Idle found = idle.stream()
                .filter(each -> each.path().equals(path))
                .findFirst()
                .orElse(idle.peek());
        idle.remove(found);
        return found;
    }

    /** The times of a clip's frames, given those of its whole range. */
    long[] framesOf(Footage.Clip clip, VideoFile file, long[] times) {
        int expected = clip.skipped() + clip.frames() + clip.spare();
        if (times.length != expected) {
            Video video = clip.video();
            String range = video.fromS() == null && video.toS() == null
                    ? ""
                    : " from " + requireNonNullElse(video.fromS(), 0.0) + " s to "
                            + (video.toS() == null ? "its end" : video.toS() + " s");
            throw new DataException(Messages.location(requireNonNull(video.path())) + " has " + times.length + " frames"
                    + range + ", but the episode has " + expected
                    + " there; check the video and its rate, or leave the episode out");
        }
        int end = clip.skipped() + clip.frames();
        for (int frame = clip.skipped(); !retimes && frame < end; frame++) {
            checkTime(clip, frame, file.secondsAt(times[frame]) - file.secondsAt(times[0]));
        }
        return Arrays.copyOfRange(times, clip.skipped(), end);
    }

    /** A picture will be at its frame's time, so it must be nearer to that than to another frame's. */
    private void checkTime(Footage.Clip clip, int frame, double seconds) {
        if (!(Math.abs(seconds - frame / fps) < 0.5 / fps)) {
            throw new DataException(String.format(
                    Locale.ROOT,
                    "in %s, picture %d comes %.4f s after the first, but at a rate of %s it would be %.4f s; state"
                            + " the true rate in fps, or set retimeVideos if each picture belongs to its frame",
                    Messages.location(requireNonNull(clip.video().path())),
                    frame,
                    seconds,
                    fps,
                    frame / fps));
        }
    }

    @Override
    public synchronized void close() {
        while (!idle.isEmpty()) {
            idle.remove().file().close();
        }
    }
}
