package io.sluice.video.ffmpeg.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_encoder_by_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_packet;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_frame;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_PRI_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_SPC_BT470BG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_TRC_UNSPECIFIED;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_OPT_SEARCH_CHILDREN;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_GRAY8;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGB24;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_RGBA;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_YA8;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_copy;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;
import static org.bytedeco.ffmpeg.presets.avutil.AVERROR_EAGAIN;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Type;
import io.sluice.video.ffmpeg.Packet;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import io.sluice.video.ffmpeg.Track;
import io.sluice.video.ffmpeg.VideoCodec;
import io.sluice.video.ffmpeg.VideoEncoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avutil;
import org.jspecify.annotations.Nullable;

/** Turns pictures into packets, with SVT-AV1, libaom or OpenH264. */
public final class Encoder implements VideoEncoder {
    private static final String YUV420P = "yuv420p";

    /** SVT-AV1 accepts less than one superblock, but overruns its buffers for the smallest pictures. */
    private static final int SVT_LEAST_SIDE = 64;

    private static final int SVT_MOST_FPS = 240;

    /** The cores that each of SVT-AV1's levels of parallelism is meant for, at least. */
    private static final int[] SVT_CORES_BY_LEVEL = {1, 2, 3, 6, 12, 24};

    private static final int AOM_FASTEST = 6;
    private static final int H264_LEAST_SIDE = 16;
    private static final int H264_MOST_QUANTIZER = 51;
    private static final int[] FORMAT_BY_CHANNELS = {AV_PIX_FMT_GRAY8, AV_PIX_FMT_YA8, AV_PIX_FMT_RGB24, AV_PIX_FMT_RGBA
    };

    private final Resources resources = new Resources();
    private final Track model;
    private final Consumer<Packet> packets;
    private final AVCodecContext context;
    private final AVPacket packet;
    private final AVFrame uploaded;
    private final AVFrame converted;
    private final Scaler scaler;
    private byte @Nullable [] header;
    private long frames;

    /** @param model gives the size, the pixel format and the colours */
    public Encoder(Parameters parameters, Track model, Consumer<Packet> packets) {
        Ffmpeg.load();
        this.model = model;
        this.packets = packets;
        try {
            packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
            uploaded = resources.own(av_frame_alloc(), avutil::av_frame_free);
            converted = resources.own(av_frame_alloc(), avutil::av_frame_free);
            scaler = new Scaler("bilinear", resources);
            context = open(parameters, model, resources);
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    public static Track plainTrack(int width, int height) {
        Track.Colours colours = new Track.Colours(
                AVCOL_SPC_BT470BG, AVCOL_PRI_UNSPECIFIED, AVCOL_TRC_UNSPECIFIED, /* isFullRange= */ false);
        return new Track("", YUV420P, width, height, colours, "");
    }

    private static AVCodecContext open(Parameters parameters, Track model, Resources resources) {
        Map<String, Object> options = new LinkedHashMap<>();
        String name = choose(parameters, model, options);
        AVCodec codec = avcodec_find_encoder_by_name(name);
        if (codec == null) {
            throw new OptionException("this build of FFmpeg has no " + name + "; choose another codec");
        }
        AVCodecContext context = resources.own(avcodec_alloc_context3(codec), avcodec::avcodec_free_context);
        // At a constant quality the rate only picks the stream's level. Times are the container's business.
        int fps = (int) Math.max(1, Math.min(SVT_MOST_FPS, Math.round(parameters.fps())));
        context.time_base().num(1).den(fps);
        context.framerate().num(fps).den(1);
        context.width(model.width()).height(model.height()).pix_fmt(av_get_pix_fmt(model.pixelFormat()));
        Track.Colours colours = model.colours();
        context.colorspace(colours.matrix())
                .color_primaries(colours.primaries())
                .color_trc(colours.transfer());
        context.color_range(colours.isFullRange() ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG);
        context.gop_size(parameters.keyInterval()).thread_count(1);
        Ffmpeg.forgetErrors();
        options.forEach(
                (key, value) -> check(av_opt_set(context, key, value.toString(), AV_OPT_SEARCH_CHILDREN), model));
        check(avcodec_open2(context, codec, (AVDictionary) null), model);
        return context;
    }

    /** The name of the encoder to use, whose options this adds. */
    private static String choose(Parameters parameters, Track model, Map<String, Object> options) {
        int side = Math.min(model.width(), model.height());
        if (parameters.codec() == VideoCodec.H264) {
            if (side < H264_LEAST_SIDE || model.width() % 2 != 0 || model.height() % 2 != 0) {
                throw new DataException("H.264 takes only even sizes from 16x16 on, and its pictures are "
                        + model.height() + "x" + model.width() + "; use AV1");
            }
            int quantizer = Math.min(H264_MOST_QUANTIZER, parameters.crf());
            options.putAll(Map.of("qmin", quantizer, "qmax", quantizer, "flags", "+global_header", "profile", "high"));
            return "libopenh264";
        }
        options.put("crf", parameters.crf());
        if (parameters.crf() > 0
                && side >= SVT_LEAST_SIDE
                && model.pixelFormat().equals(YUV420P)) {
            long level = Arrays.stream(SVT_CORES_BY_LEVEL)
                    .filter(cores -> cores <= parameters.threads())
                    .count();
            options.putAll(Map.of("preset", parameters.preset(), "svtav1-params", "lp=" + Math.max(1, level)));
            return "libsvtav1";
        }
        options.putAll(Map.of("b", 0, "cpu-used", Math.min(AOM_FASTEST, parameters.preset()), "lag-in-frames", 0));
        if (parameters.crf() == 0) {
            options.put("aom-params", "lossless=1");
        }
        return "libaom-av1";
    }

    private static void check(int result, Track model) {
        if (result < 0) {
            throw new DataException("pictures of " + model.height() + "x" + model.width() + " do not encode as "
                    + model.pixelFormat() + " (" + Ffmpeg.reason(result) + "); store them in another way");
        }
    }

    @Override
    public void add(Picture picture) {
        Picture.Layout layout = picture.layout();
        checkArgument(
                layout.width() == model.width() && layout.height() == model.height(), "a picture of another size");
        AVFrame source = picture instanceof NativePicture decoded ? decoded.frame() : upload(picture.pixels(1));
        Scaler.reserve(converted, context.pix_fmt(), model.width(), model.height());
        converted.colorspace(context.colorspace()).color_range(context.color_range());
        if (source.format() == converted.format() && Tracks.coloursOf(source).equals(model.colours())) {
            check(av_frame_copy(converted, source), model);
        } else {
            scaler.convert(source, converted);
        }
        converted.pts(frames++).duration(1);
        send(converted);
    }

    private AVFrame upload(Pixels pixels) {
        Picture.Layout layout = pixels.layout();
        checkArgument(layout.sample().equals(Type.UINT8), "pixels of %s", layout.sample());
        Scaler.reserve(uploaded, FORMAT_BY_CHANNELS[layout.channels() - 1], layout.width(), layout.height());
        uploaded.color_range(AVCOL_RANGE_JPEG);
        ByteBuffer rows = Scaler.rowsOf(uploaded);
        int stride = uploaded.linesize(0);
        int rowBytes = layout.width() * layout.channels();
        for (int y = 0; y < layout.height(); y++) {
            rows.put(y * stride, pixels.bytes(), pixels.offset() + y * rowBytes, rowBytes);
        }
        return uploaded;
    }

    private void send(@Nullable AVFrame frame) {
        Ffmpeg.forgetErrors();
        check(avcodec_send_frame(context, frame), model);
        while (true) {
            int result = avcodec_receive_packet(context, packet);
            if (result == AVERROR_EAGAIN() || result == AVERROR_EOF) {
                return;
            }
            check(result, model);
            byte[] bytes = Tracks.bytesOf(packet.data(), packet.size());
            if (header == null) {
                header = context.codec_id() == AV_CODEC_ID_AV1
                        ? Tracks.av1SequenceHeader(bytes)
                        : Tracks.bytesOf(context.extradata(), context.extradata_size());
            }
            boolean isKey = (packet.flags() & AV_PKT_FLAG_KEY) != 0;
            packets.accept(new Packet(bytes, packet.pts(), isKey ? Packet.Role.START : Packet.Role.DEPENDENT));
        }
    }

    @Override
    public Track finish() {
        send(null);
        return new Track(
                avcodec_get_name(context.codec_id()).getString(),
                model.pixelFormat(),
                model.width(),
                model.height(),
                model.colours(),
                Base64.getEncoder().encodeToString(requireNonNull(header)));
    }

    @Override
    public void close() {
        resources.close();
    }
}
