package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_move_ref;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_unref;

import io.sluice.DataException;
import io.sluice.episodes.PacketCodec;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.PictureDecoder;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avutil;

/** Decodes packets as they arrive. A frame shows the last of its pictures, or the one before again if it has none. */
public final class PacketDecoder implements PictureDecoder {
    private final Resources resources = new Resources();
    private final PacketCodec codec;
    private final boolean isPrompt;
    private final Decoder decoder;
    private final AVPacket packet;
    private final AVFrame shown;
    private final NativePicture picture;
    private final ByteArrayOutputStream begun = new ByteArrayOutputStream();

    /** For each frame that is not handed over yet, how many pictures there are up to its end. */
    private final Queue<Long> awaited = new ArrayDeque<>();

    private long sent;
    private long received;

    public PacketDecoder(PacketCodec codec, boolean isPrompt) {
        Ffmpeg.load();
        this.codec = codec;
        this.isPrompt = isPrompt;
        int id = SequencePackets.idOf(codec);
        decoder = isPrompt ? Decoder.ofCodecInOrder(id, resources) : Decoder.ofCodec(id, resources);
        packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
        shown = resources.own(av_frame_alloc(), avutil::av_frame_free);
        picture = new NativePicture(resources);
    }

    @Override
    public void add(byte[] frame, Consumer<Picture> pictures) {
        int[] ends = codec.pictureEnds(frame);
        if (ends.length == 0
                && frame.length > 0
                && PacketCodec.of(List.of(frame)).isEmpty()) {
            throw Ffmpeg.damaged("it is not a packet of " + codec);
        }
        if (sent + ends.length == 0) {
            throw noKeyFrame();
        }
        awaited.add(sent + ends.length);
        handOver(pictures);
        int start = 0;
        for (int end : ends) {
            begun.write(frame, start, end - start);
            Decoder.fill(packet, begun.toByteArray(), sent++);
            begun.reset();
            start = end;
            decoder.send(packet);
            receive(pictures);
        }
        begun.write(frame, start, frame.length - start);
        if (isPrompt && !awaited.isEmpty()) {
            throw reordered();
        }
    }

    private void receive(Consumer<Picture> pictures) {
        for (AVFrame next = decoder.receive(); next != null; next = decoder.receive()) {
            // H.265's decoder makes up the pictures that it lacks.
            boolean isMadeUp = codec == PacketCodec.H265 && (next.flags() & AVFrame.AV_FRAME_FLAG_KEY) == 0;
            if (received == 0 && (next.pts() != 0 || isMadeUp)) {
                throw noKeyFrame();
            }
            if (isPrompt && next.pts() != received) {
                throw reordered();
            }
            received++;
            av_frame_unref(shown);
            av_frame_move_ref(shown, next);
            handOver(pictures);
        }
    }

    private void handOver(Consumer<Picture> pictures) {
        while (!awaited.isEmpty() && awaited.element() == received) {
            awaited.remove();
            pictures.accept(picture.of(shown));
        }
    }

    @Override
    public void finish(Consumer<Picture> pictures) {
        decoder.send(null);
        receive(pictures);
        if (received != sent) {
            throw received == 0 ? noKeyFrame() : Ffmpeg.damaged(received + " of its " + sent + " pictures decode");
        }
    }

    private static DataException noKeyFrame() {
        return new DataException("it does not start with a key frame; start it at one");
    }

    private static DataException reordered() {
        return new DataException("its packet gives no picture at once, since the stream has B-frames or does not start"
                + " with a key frame; store it as a video");
    }

    @Override
    public void close() {
        resources.close();
    }
}
