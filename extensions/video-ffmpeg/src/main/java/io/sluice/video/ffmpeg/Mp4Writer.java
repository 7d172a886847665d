package io.sluice.video.ffmpeg;

import io.sluice.Experimental;
import io.sluice.video.ffmpeg.internal.Muxer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Writes packets to a local MP4 file in which frame n is shown at exactly n / fps, and whose index comes first. */
@Experimental
public interface Mp4Writer extends Closeable {
    /**
     * Creates or empties a file.
     *
     * @param delay at least the most by which any packet's place in the file is after its frame's number
     */
    static Mp4Writer create(Path file, Track track, double fps, int delay) throws IOException {
        return new Muxer(file, track, fps, delay);
    }

    /** Appends a packet whose time is its frame's number in this file. */
    void write(Packet packet) throws IOException;

    /** Writes the index, without which the file is of no use. */
    void finish() throws IOException;

    @Override
    void close();
}
