package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.avutil.AVFrame.AV_FRAME_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_EF_CRCCHECK;
import static org.bytedeco.ffmpeg.global.avcodec.AV_EF_EXPLODE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.FF_COMPLIANCE_STRICT;
import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.presets.avutil.AVERROR_EAGAIN;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avutil;
import org.jspecify.annotations.Nullable;

/** Turns packets into pictures, and fails where FFmpeg would paint over damage. */
final class Decoder {
    private final AVCodecContext context;
    private final AVFrame picture;

    private Decoder(int codecId, @Nullable AVCodecParameters parameters, boolean reorders, Resources resources) {
        // FFmpeg's own AV1 decoder needs a graphics card.
        AVCodec codec =
                codecId == AV_CODEC_ID_AV1 ? avcodec_find_decoder_by_name("libaom-av1") : avcodec_find_decoder(codecId);
        if (codec == null) {
            throw new DataException("there is no decoder for its codec, "
                    + avcodec_get_name(codecId).getString() + "; convert it to H.264 or AV1");
        }
        picture = resources.own(av_frame_alloc(), avutil::av_frame_free);
        context = resources.own(avcodec_alloc_context3(codec), avcodec::avcodec_free_context);
        if (parameters != null) {
            Ffmpeg.check(avcodec_parameters_to_context(context, parameters), "its codec's parameters are not valid");
        }
        // With threads of its own, a decoder may hand out a picture before it has marked it as damaged.
        context.thread_count(1);
        context.err_recognition(AV_EF_CRCCHECK | AV_EF_EXPLODE);
        context.max_pixels(Limits.DEFAULT.cellBytes() / RgbConverter.PIXEL_BYTES);
        if (codecId == AV_CODEC_ID_H264 && reorders) {
            // Otherwise it guesses how far frames are reordered, and drops one when the guess was too low.
            context.strict_std_compliance(FF_COMPLIANCE_STRICT);
        }
        Ffmpeg.check(avcodec_open2(context, codec, (AVDictionary) null), "its decoder does not start");
    }

    static Decoder ofCodec(int codecId, Resources resources) {
        return new Decoder(codecId, null, /* reorders= */ true, resources);
    }

    /** A decoder that holds no picture back unless the stream says that it must. The caller checks their order. */
    static Decoder ofCodecInOrder(int codecId, Resources resources) {
        return new Decoder(codecId, null, /* reorders= */ false, resources);
    }

    static Decoder ofStream(AVCodecParameters parameters, Resources resources) {
        return new Decoder(parameters.codec_id(), parameters, /* reorders= */ true, resources);
    }

    /**
     * Says that the packets start in mid-stream. There sound H.264 may name pictures from before the key frame, which
     * its decoder takes for an error. Damage still shows, as a picture that is marked or missing.
     */
    void startMidStream() {
        if (context.codec_id() == AV_CODEC_ID_H264) {
            context.err_recognition(AV_EF_CRCCHECK);
        }
    }

    /** Replaces a packet's content by a frame that lasts one tick. */
    static void fill(AVPacket packet, byte[] bytes, long tick) {
        av_packet_unref(packet);
        Ffmpeg.check(av_new_packet(packet, bytes.length), "a frame does not fit in memory");
        packet.data().put(bytes);
        packet.pts(tick);
        packet.duration(1);
    }

    /** The picture of an image that stands alone, good until the next call. */
    AVFrame decodeImage(AVPacket packet, byte[] image) {
        fill(packet, image, 0);
        // Unless it is a key frame, a PNG image is taken for a difference, and added to the one before.
        packet.flags(AV_PKT_FLAG_KEY);
        send(packet);
        AVFrame decoded = receive();
        if (decoded == null) {
            throw Ffmpeg.damaged("it holds no picture");
        }
        return decoded;
    }

    /** Takes the next packet, or null to give up the pictures that it holds back. */
    void send(@Nullable AVPacket packet) {
        Ffmpeg.forgetErrors();
        Ffmpeg.check(avcodec_send_packet(context, packet), "a frame does not decode");
    }

    /** The next picture, good until the next call; null if there is none without more packets. */
    @Nullable
    AVFrame receive() {
        int result = avcodec_receive_frame(context, picture);
        if (result == AVERROR_EAGAIN() || result == AVERROR_EOF) {
            return null;
        }
        Ffmpeg.check(result, "a frame does not decode");
        if (picture.decode_error_flags() != 0 || (picture.flags() & AV_FRAME_FLAG_CORRUPT) != 0) {
            throw Ffmpeg.damaged("a frame decodes only in part");
        }
        return picture;
    }
}
