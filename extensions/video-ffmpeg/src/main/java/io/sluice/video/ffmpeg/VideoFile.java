package io.sluice.video.ffmpeg;

import io.sluice.Experimental;
import io.sluice.data.Video;
import io.sluice.video.ffmpeg.internal.OpenVideo;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An open file from which any number of ranges are copied or decoded. It reads and fails as {@link Frames#decode} does,
 * and is of no more use after a failure. It is for one thread at a time.
 */
@Experimental
public interface VideoFile extends AutoCloseable {
    /** Opens a file, and decodes its first frame, since a container does not tell what pixels it holds. */
    static VideoFile open(String path, Map<String, String> storageOptions) {
        return new OpenVideo(path, storageOptions);
    }

    Track track();

    Picture.Layout layout();

    /** Whether the file has sound too, which is neither scanned nor decoded. */
    boolean hasAudio();

    /** The seconds from the file's first frame to a time that {@link #scan} tells. */
    double secondsAt(long time);

    /** Whether the packets that were scanned so far can go into an MP4 file of its {@link #track}. */
    boolean isCopyable();

    /**
     * Reads a range without decoding it.
     *
     * @param range only its bounds are used
     * @param packets takes those of the range and some around it, in decoding order
     * @return the times of the range's frames, ascending
     */
    long[] scan(Video range, Consumer<Packet> packets);

    /** Decodes consecutive frames, given their times as {@link #scan} tells them. */
    void decode(long[] times, Consumer<Picture> pictures);

    @Override
    void close();
}
