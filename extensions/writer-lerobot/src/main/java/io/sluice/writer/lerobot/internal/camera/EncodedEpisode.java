package io.sluice.writer.lerobot.internal.camera;

import io.sluice.video.ffmpeg.Track;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One camera's video of one episode, which starts at a key frame and needs nothing outside it.
 *
 * @param packets one for each frame, in decoding order; their times are the frames' numbers, from 0
 */
record EncodedEpisode(Camera.Method method, Track track, PictureStats stats, List<Spool.Entry> packets, Spool spool) {
    long bytes() {
        return packets.stream().mapToLong(Spool.Entry::size).sum();
    }

    /** The most by which a frame is decoded later than it would be in the order of showing. */
    int delay() {
        return IntStream.range(0, packets.size())
                .map(at -> (int) (at - packets.get(at).time()))
                .max()
                .orElse(0);
    }
}
