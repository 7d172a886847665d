package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.AV_INPUT_BUFFER_PADDING_SIZE;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_descriptor_get_by_name;
import static org.bytedeco.ffmpeg.global.avformat.AVIO_FLAG_WRITE;
import static org.bytedeco.ffmpeg.global.avformat.av_write_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_write_trailer;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_output_context2;
import static org.bytedeco.ffmpeg.global.avformat.avformat_new_stream;
import static org.bytedeco.ffmpeg.global.avformat.avformat_write_header;
import static org.bytedeco.ffmpeg.global.avformat.avio_open;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_MPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_OPT_SEARCH_CHILDREN;
import static org.bytedeco.ffmpeg.global.avutil.av_d2q;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt;
import static org.bytedeco.ffmpeg.global.avutil.av_mallocz;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set_int;

import io.sluice.video.ffmpeg.Mp4Writer;
import io.sluice.video.ffmpeg.Packet;
import io.sluice.video.ffmpeg.Track;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVRational;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avformat;
import org.bytedeco.javacpp.BytePointer;

/** Writes one video stream at a constant rate to an MP4 file. */
public final class Muxer implements Mp4Writer {
    /** With no more ticks in a second, a file of five hours counts them in 31 bits. */
    private static final int MOST_TICKS = 100_000;

    private final Resources resources = new Resources();
    private final Path file;
    private final int delay;
    private final AVFormatContext format = new AVFormatContext(null);
    private final AVPacket packet;
    private final long frameTicks;
    private long written;

    public Muxer(Path file, Track track, double fps, int delay) throws IOException {
        Ffmpeg.load();
        Ffmpeg.forgetErrors();
        this.file = file;
        this.delay = delay;
        try {
            packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
            frameTicks = start(track, av_d2q(fps, MOST_TICKS));
        } catch (IOException | RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    /** Returns the ticks of a frame. */
    private long start(Track track, AVRational rate) throws IOException {
        String url = "file:" + file.toAbsolutePath();
        check(avformat_alloc_output_context2(format, null, "mp4", url));
        resources.own(format, avformat::avformat_free_context);
        format.flags(format.flags() | AVFormatContext.AVFMT_FLAG_BITEXACT);
        AVStream stream = resources.own(avformat_new_stream(format, null), freedWithItsFile -> {});
        describe(track, stream.codecpar());
        stream.time_base().num(1).den(rate.num());
        stream.avg_frame_rate(rate);
        // Moving the index to the front reads the file back by its name, so it cannot be written through callbacks.
        check(av_opt_set(format, "movflags", "+faststart", AV_OPT_SEARCH_CHILDREN));
        // The default would round the length to milliseconds.
        check(av_opt_set_int(format, "movie_timescale", rate.num(), AV_OPT_SEARCH_CHILDREN));
        AVIOContext bytes = new AVIOContext(null);
        check(avio_open(bytes, url, AVIO_FLAG_WRITE));
        format.pb(resources.own(bytes, avformat::avio_close));
        check(avformat_write_header(format, (AVDictionary) null));
        // The muxer has multiplied the ticks of a second by a whole number.
        return (long) rate.den() * stream.time_base().den() / rate.num();
    }

    private static void describe(Track track, AVCodecParameters stream) {
        stream.codec_type(AVMEDIA_TYPE_VIDEO)
                .codec_id(avcodec_descriptor_get_by_name(track.codec()).id());
        stream.width(track.width()).height(track.height()).format(av_get_pix_fmt(track.pixelFormat()));
        Track.Colours colours = track.colours();
        stream.color_space(colours.matrix())
                .color_primaries(colours.primaries())
                .color_trc(colours.transfer());
        stream.color_range(colours.isFullRange() ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG);
        byte[] header = Base64.getDecoder().decode(track.parameters());
        if (header.length > 0) {
            BytePointer copy = new BytePointer(av_mallocz(header.length + (long) AV_INPUT_BUFFER_PADDING_SIZE));
            stream.extradata(copy.put(header)).extradata_size(header.length);
        }
    }

    @Override
    public void write(Packet next) throws IOException {
        Decoder.fill(packet, next.bytes(), next.time() * frameTicks);
        packet.dts((written++ - delay) * frameTicks).duration(frameTicks);
        packet.flags(next.role() == Packet.Role.DEPENDENT ? 0 : AV_PKT_FLAG_KEY);
        Ffmpeg.forgetErrors();
        check(av_write_frame(format, packet));
    }

    @Override
    public void finish() throws IOException {
        Ffmpeg.forgetErrors();
        check(av_write_trailer(format));
        check(format.pb().error());
    }

    private void check(int result) throws IOException {
        if (result < 0) {
            throw new IOException("cannot write " + file + " (" + Ffmpeg.reason(result) + ")");
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
