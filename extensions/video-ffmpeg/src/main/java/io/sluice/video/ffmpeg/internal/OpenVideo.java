package io.sluice.video.ffmpeg.internal;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_NEW_EXTRADATA;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_get_side_data;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import io.sluice.DataException;
import io.sluice.data.Video;
import io.sluice.spi.Messages;
import io.sluice.video.ffmpeg.Packet;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Track;
import io.sluice.video.ffmpeg.VideoFile;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;

/** A container that stays open from one range to the next. */
public final class OpenVideo implements VideoFile {
    /** No codec holds back more frames, so after so many packets beyond a range none of its own can follow. */
    private static final int MOST_REORDERED = 16;

    private static final TimeRange WHOLE = new TimeRange(0, Double.POSITIVE_INFINITY);

    private final Resources resources = new Resources();
    private final String name;
    private final ContainerPackets source;
    private final AVPacket packet;
    private final NativePicture picture;
    private final int codecId;
    private final byte[] header;
    private final Track track;
    private final Picture.Layout layout;
    private boolean isCopyable;

    public OpenVideo(String path, Map<String, String> storageOptions) {
        Ffmpeg.load();
        Ffmpeg.forgetErrors();
        name = Messages.location(path);
        try (Resources decoding = new Resources()) {
            packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
            picture = new NativePicture(resources);
            source = new ContainerPackets(StoredFile.open(path, storageOptions, resources), WHOLE, resources);
            AVCodecParameters stream = source.parameters();
            codecId = stream.codec_id();
            header = Tracks.bytesOf(stream.extradata(), stream.extradata_size());
            AVFrame first = requireNonNull(framesOf(WHOLE, decoding).next());
            track = Tracks.of(codecId, header, first);
            layout = picture.of(first).layout();
            isCopyable = source.hasDisplayTimes() && Tracks.fitsMp4(codecId, header);
        } catch (DataException e) {
            resources.close();
            throw e.at(name);
        } catch (RuntimeException | Error e) {
            resources.close();
            throw e;
        }
    }

    private FrameSource<AVFrame> framesOf(TimeRange range, Resources decoding) {
        return new StreamFrames<>(source, range, (frame, unused) -> frame, decoding);
    }

    @Override
    public Track track() {
        return track;
    }

    @Override
    public Picture.Layout layout() {
        return layout;
    }

    @Override
    public boolean hasAudio() {
        return source.hasAudio();
    }

    @Override
    public double secondsAt(long time) {
        return source.clock().seconds(time);
    }

    @Override
    public boolean isCopyable() {
        return isCopyable;
    }

    @Override
    public long[] scan(Video video, Consumer<Packet> packets) {
        try {
            TimeRange range = TimeRange.of(video);
            source.restart(range);
            LongStream.Builder times = LongStream.builder();
            for (int beyond = 0; beyond <= MOST_REORDERED && source.read(packet); ) {
                // The stream's parameters change here.
                isCopyable &= av_packet_get_side_data(packet, AV_PKT_DATA_NEW_EXTRADATA, null) == null;
                boolean isHidden = (packet.flags() & AV_PKT_FLAG_DISCARD) != 0;
                if (range.endsBy(packet.pts(), source.clock())) {
                    beyond++;
                } else if (!isHidden && range.holds(packet.pts(), source.clock())) {
                    times.add(packet.pts());
                }
                byte[] bytes = Tracks.bytesOf(packet.data(), packet.size());
                packets.accept(new Packet(bytes, isHidden ? AV_NOPTS_VALUE : packet.pts(), roleOf(bytes)));
            }
            return times.build().sorted().toArray();
        } catch (DataException e) {
            throw e.at(name);
        }
    }

    private Packet.Role roleOf(byte[] bytes) {
        if ((packet.flags() & AV_PKT_FLAG_KEY) == 0) {
            return Packet.Role.DEPENDENT;
        }
        return isCopyable && Tracks.startsAnew(codecId, header, bytes) ? Packet.Role.START : Packet.Role.KEY;
    }

    @Override
    public void decode(long[] times, Consumer<Picture> pictures) {
        Clock clock = source.clock();
        double lastS = clock.seconds(times[times.length - 1]);
        TimeRange range = new TimeRange(clock.seconds(times[0]), lastS + 1.5 * clock.toleranceS());
        try (Resources decoding = new Resources()) {
            source.restart(range);
            FrameSource<AVFrame> frames = framesOf(range, decoding);
            for (long time : times) {
                AVFrame frame = frames.next();
                if (frame == null || (source.hasDisplayTimes() && frame.pts() != time)) {
                    throw Ffmpeg.damaged("the frame at " + clock.seconds(time) + " s is missing or out of order");
                }
                pictures.accept(picture.of(frame));
            }
        } catch (DataException e) {
            throw e.at(name);
        }
    }

    @Override
    public void close() {
        resources.close();
    }
}
