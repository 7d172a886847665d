package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.avutil.AVFrame.AV_FRAME_FLAG_KEY;

import io.sluice.DataException;
import io.sluice.episodes.PacketCodec;
import java.util.List;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/**
 * The frames of a sequence of packets. A camera that follows another clock has frames of several pictures, which show
 * the last, and frames of no bytes, which show the one before again.
 */
final class PacketFrames<F> implements FrameSource<F> {
    private final List<byte[]> frames;
    private final PacketCodec codec;
    private final Clock clock;
    private final TimeRange range;
    private final Converter<F> converter;
    private final FrameSource<AVFrame> pictures;
    private @Nullable AVFrame shown;
    private int next;
    private long tick;

    PacketFrames(
            List<byte[]> frames,
            PacketCodec codec,
            Clock clock,
            TimeRange range,
            Converter<F> converter,
            Resources resources) {
        this.frames = frames;
        this.codec = codec;
        this.clock = clock;
        this.range = range;
        this.converter = converter;
        pictures = new StreamFrames<>(
                new SequencePackets(frames, codec),
                new TimeRange(0, Double.POSITIVE_INFINITY),
                (picture, unused) -> picture,
                resources);
    }

    @Override
    public @Nullable F next() {
        while (next < frames.size()) {
            if (range.endsBy(tick, clock)) {
                return null;
            }
            AVFrame picture = pictureOf(next++);
            if (picture != null && range.holds(tick++, clock)) {
                return converter.convert(picture, clock.seconds(tick - 1));
            }
        }
        if (shown == null) {
            throw new DataException("its packets hold no " + codec + " picture; put video of another codec in a file");
        }
        range.checkReachedBy(tick, clock);
        // This fails if the decoder still has a picture.
        pictures.next();
        return null;
    }

    /** Null for a packet that has only parameters, which is no frame. */
    private @Nullable AVFrame pictureOf(int index) {
        byte[] bytes = frames.get(index);
        if (bytes.length == 0) {
            return shown;
        }
        int count = codec.pictureEnds(bytes).length;
        if (count == 0 && PacketCodec.of(List.of(bytes)).isEmpty()) {
            throw Ffmpeg.damaged("frame " + index + " is not a packet of " + codec);
        }
        if (count > 1 && frames.size() == 1) {
            throw new DataException("its one frame holds " + count + " pictures; give each its own packet");
        }
        for (int picture = 0; picture < count; picture++) {
            boolean isFirst = shown == null;
            shown = pictures.next();
            // H.265's decoder makes up the pictures that it lacks.
            if (isFirst && codec == PacketCodec.H265 && shown != null && (shown.flags() & AV_FRAME_FLAG_KEY) == 0) {
                throw new DataException("it does not start with a key frame; start it at one");
            }
        }
        return count == 0 ? null : shown;
    }
}
