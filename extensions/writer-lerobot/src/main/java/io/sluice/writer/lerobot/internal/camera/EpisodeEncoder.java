package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Track;
import io.sluice.video.ffmpeg.VideoEncoder;
import io.sluice.writer.lerobot.PixelRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes the colour pictures of one episode, and takes their statistics. One thread at a time calls it. */
final class EpisodeEncoder implements AutoCloseable {
    private final VideoEncoder.Parameters parameters;
    private final @Nullable PixelRange range;
    private final Spool spool;
    private final List<Spool.Entry> packets = new ArrayList<>();
    private final Histogram histogram = Histogram.ofColours(3);
    private @Nullable VideoEncoder encoder;
    private Picture.@Nullable Layout first;

    EpisodeEncoder(VideoEncoder.Parameters parameters, @Nullable PixelRange range, Spool spool) {
        this.parameters = parameters;
        this.range = range;
        this.spool = spool;
    }

    void add(Picture given) {
        Picture.Layout layout = given.layout();
        if (layout.channels() == 1 && layout.sample().equals(Type.UINT16)) {
            throw new DataException(
                    "it has one channel of 16 bits, as depths do, but the camera's first picture has colours;"
                            + " a camera's pictures must be alike");
        }
        if (first == null) {
            first = layout;
        }
        checkSize(layout.width(), layout.height(), first.width(), first.height());
        Picture picture = Samples.toBytes(given, range);
        Samples.checkOpaque(picture);
        if (encoder == null) {
            encoder = VideoEncoder.open(
                    parameters, layout.width(), layout.height(), packet -> packets.add(spool.add(packet)));
        }
        histogram.add(picture);
        encoder.add(picture);
    }

    static void checkSize(int width, int height, int widthBefore, int heightBefore) {
        if (width != widthBefore || height != heightBefore) {
            throw new DataException("it is " + height + "x" + width + ", but the pictures before it are " + heightBefore
                    + "x" + widthBefore + "; a camera has one size, so resize them or write separate datasets");
        }
    }

    EncodedEpisode finish(Camera.Method method) {
        Track track = requireNonNull(encoder, "an episode has a frame").finish();
        close();
        return new EncodedEpisode(method, track, histogram.statistics(), packets, spool);
    }

    @Override
    public void close() {
        if (encoder != null) {
            encoder.close();
            encoder = null;
        }
    }
}
