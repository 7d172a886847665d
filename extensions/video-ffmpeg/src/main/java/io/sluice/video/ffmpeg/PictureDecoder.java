package io.sluice.video.ffmpeg;

import io.sluice.DataException;
import io.sluice.Experimental;
import io.sluice.data.Video;
import io.sluice.episodes.PacketCodec;
import io.sluice.video.ffmpeg.internal.ImageDecoder;
import io.sluice.video.ffmpeg.internal.PacketDecoder;
import java.util.function.Consumer;

/**
 * Decodes a sequence of frames as they arrive, and hands over one picture for each. It is for one thread at a time,
 * and holds native memory until it is closed. A frame that does not decode is a {@link DataException}.
 */
@Experimental
public interface PictureDecoder extends AutoCloseable {
    /** For PNG, JPEG, TIFF, WebP, BMP and Netpbm images, which zeros may follow. Each is handed over at once. */
    static PictureDecoder ofImages() {
        return new ImageDecoder();
    }

    /** For packets as {@link Video#frames()} has them. A picture may be handed over some frames later. */
    static PictureDecoder ofPackets(PacketCodec codec) {
        return new PacketDecoder(codec, /* isPrompt= */ false);
    }

    /** As {@link #ofPackets}, but each picture is handed over at once, so a stream with B-frames is an error. */
    static PictureDecoder ofPacketsInOrder(PacketCodec codec) {
        return new PacketDecoder(codec, /* isPrompt= */ true);
    }

    void add(byte[] frame, Consumer<Picture> pictures);

    /** Hands over the pictures that it held back. */
    default void finish(Consumer<Picture> pictures) {}

    @Override
    void close();
}
