package io.sluice.video.ffmpeg;

import io.sluice.Experimental;
import io.sluice.video.ffmpeg.internal.Encoder;
import java.util.function.Consumer;

/**
 * Encodes pictures of one size as one stream, whose frames are numbered from 0. The same pictures and settings give the
 * same bytes. It is for one thread at a time, and holds native memory until it is closed.
 */
@Experimental
public interface VideoEncoder extends AutoCloseable {
    /**
     * How to encode.
     *
     * @param crf from 1 to 63, or 0 for AV1 without loss; H.264 takes it as its quantizer, up to 51
     * @param preset SVT-AV1's, from 0 to 13
     * @param threads how many cores it may keep busy
     */
    record Parameters(VideoCodec codec, double fps, int crf, int keyInterval, int preset, int threads) {}

    /** An encoder of colour pictures, as {@code yuv420p} by BT.601 in the limited range, which every player assumes. */
    static VideoEncoder open(Parameters parameters, int width, int height, Consumer<Packet> packets) {
        return new Encoder(parameters, Encoder.plainTrack(width, height), packets);
    }

    /** An encoder that keeps the size, pixel format and colours of a track, so that its pictures are not converted. */
    static VideoEncoder openLike(Parameters parameters, Track track, Consumer<Packet> packets) {
        return new Encoder(parameters, track, packets);
    }

    /** Takes the next picture, without its alpha. {@link Pixels} must be of {@code uint8}. */
    void add(Picture picture);

    /** Hands over the packets that it held back. There must have been a picture. */
    Track finish();

    @Override
    void close();
}
