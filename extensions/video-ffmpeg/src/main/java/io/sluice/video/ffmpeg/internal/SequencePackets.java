package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;

import io.sluice.episodes.PacketCodec;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import org.bytedeco.ffmpeg.avcodec.AVPacket;

/** The bytes of a sequence of frames, parted anew so that each packet holds one picture. A tick is a picture. */
final class SequencePackets implements Packets {
    private static final Clock TIMELESS = new Clock(0, 1, 1, Double.NaN);

    private final Iterator<byte[]> frames;
    private final PacketCodec codec;
    private final Queue<byte[]> whole = new ArrayDeque<>();
    private final ByteArrayOutputStream begun = new ByteArrayOutputStream();
    private long pictures;

    SequencePackets(List<byte[]> frames, PacketCodec codec) {
        this.frames = frames.iterator();
        this.codec = codec;
    }

    @Override
    public Clock clock() {
        return TIMELESS;
    }

    @Override
    public boolean hasDisplayTimes() {
        return false;
    }

    @Override
    public Decoder newDecoder(Resources resources) {
        return Decoder.ofCodec(idOf(codec), resources);
    }

    static int idOf(PacketCodec codec) {
        return switch (codec) {
            case H264 -> AV_CODEC_ID_H264;
            case H265 -> AV_CODEC_ID_HEVC;
            case AV1 -> AV_CODEC_ID_AV1;
        };
    }

    @Override
    public boolean read(AVPacket packet) {
        while (whole.isEmpty() && frames.hasNext()) {
            byte[] bytes = frames.next();
            int start = 0;
            for (int end : codec.pictureEnds(bytes)) {
                begun.write(bytes, start, end - start);
                whole.add(begun.toByteArray());
                begun.reset();
                start = end;
            }
            begun.write(bytes, start, bytes.length - start);
        }
        if (whole.isEmpty()) {
            return false;
        }
        Decoder.fill(packet, whole.remove(), pictures++);
        return true;
    }
}
