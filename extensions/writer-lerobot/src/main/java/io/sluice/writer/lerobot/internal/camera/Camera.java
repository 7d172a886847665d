package io.sluice.writer.lerobot.internal.camera;

import io.sluice.data.Column;
import io.sluice.episodes.Footage;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores what one camera shows, episode after episode. One thread calls it. Closing frees all that it holds. */
public interface Camera extends Closeable {
    /**
     * Takes the next frames of the current episode, which starts with the first call after {@link #endEpisode}.
     *
     * @param episode the episode, for messages
     * @return for a camera of images, a {@code binary} cell for each frame; empty for one of video
     */
    Optional<Column> add(Footage footage, String episode) throws IOException;

    /**
     * Ends an episode. Its encoding may go on meanwhile.
     *
     * @param known the source's statistics of just these frames, which spare decoding a video that is copied
     */
    void endEpisode(@Nullable PictureStats known) throws IOException;

    /** Seals every file, and tells what became of each episode. */
    Reel finish() throws IOException;

    /**
     * All that a camera stored.
     *
     * @param feature its entry in {@code info.json}, as JSON
     * @param files the names of its staged files
     * @param bytes their size
     */
    record Reel(String feature, List<Take> takes, List<String> files, long bytes) implements Serializable {}

    /** How an episode's pictures were stored. */
    enum Method {
        IMAGES,
        ENCODED,
        COPIED,
        /** Decoded from a video, and encoded again. */
        TRANSCODED
    }

    /** Where one episode is. Images have no file and no times. */
    record Take(Method method, int chunkIndex, int fileIndex, double fromS, double toS, PictureStats stats)
            implements Serializable {}
}
