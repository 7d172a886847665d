package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_move_ref;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import java.util.TreeSet;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVRational;
import org.bytedeco.ffmpeg.global.avcodec;

/** The packets of a file, from the key frame that its range needs. */
final class ContainerPackets implements Packets {
    /** No codec holds back more than 16 frames, so the first two that are shown are among these. */
    private static final int OPENING_PACKETS = 18;

    private final StoredFile file;
    private final Resources opened;
    private final AVPacket held;
    private final boolean hasDisplayTimes;
    private final Clock clock;
    private boolean hasSought;
    private Demuxer demuxer;
    private boolean isHolding;

    ContainerPackets(StoredFile file, TimeRange range, Resources resources) {
        this.file = file;
        held = resources.own(av_packet_alloc(), avcodec::av_packet_free);
        opened = resources.part();
        demuxer = new Demuxer(file, opened);
        isHolding = demuxer.read(held);
        if (!isHolding) {
            throw Ffmpeg.damaged("it has no frames");
        }
        hasDisplayTimes = held.pts() != AV_NOPTS_VALUE;
        clock = readClock(resources.own(av_packet_alloc(), avcodec::av_packet_free));
        restart(range);
    }

    /** Goes to the key frame that another range needs. */
    void restart(TimeRange range) {
        isHolding = false;
        hasSought = hasDisplayTimes && seekBefore(clock.tickAt(range.fromS() - clock.toleranceS()));
        if (!hasSought) {
            // No seek is sure to reach the very first packet.
            opened.close();
            demuxer = new Demuxer(file, opened);
        }
    }

    /** A header's start time may be missing, or be that of decoding, so this looks at the packets. */
    private Clock readClock(AVPacket packet) {
        TreeSet<Long> ticks = new TreeSet<>();
        while (ticks.size() < OPENING_PACKETS && read(packet)) {
            if ((packet.flags() & AV_PKT_FLAG_DISCARD) == 0) {
                ticks.add(packet.pts());
            }
        }
        if (ticks.isEmpty()) {
            throw Ffmpeg.damaged("its edit list shows no frame");
        }
        long origin = ticks.first();
        Long second = ticks.higher(origin);
        AVRational tick = demuxer.stream().time_base();
        return new Clock(origin, second == null ? 0 : second - origin, tick.num(), tick.den());
    }

    /** An index is in decoding time, so a seek may land too late. Then this goes back, twice as far each time. */
    private boolean seekBefore(long tick) {
        long stride = Math.max(1, clock.step());
        for (long target = tick; target > clock.origin() && stride > 0; target -= stride, stride *= 2) {
            if (!demuxer.seek(target)) {
                return false;
            }
            // A frame that an edit list hides has a time among those of other frames.
            boolean isShownKey =
                    demuxer.read(held) && (held.flags() & (AV_PKT_FLAG_KEY | AV_PKT_FLAG_DISCARD)) == AV_PKT_FLAG_KEY;
            if (isShownKey && held.pts() != AV_NOPTS_VALUE && held.pts() <= tick) {
                isHolding = true;
                return true;
            }
        }
        return false;
    }

    boolean hasAudio() {
        return demuxer.hasAudio();
    }

    AVCodecParameters parameters() {
        return demuxer.stream().codecpar();
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public boolean hasDisplayTimes() {
        return hasDisplayTimes;
    }

    @Override
    public Decoder newDecoder(Resources resources) {
        Decoder decoder = Decoder.ofStream(parameters(), resources);
        if (hasSought) {
            decoder.startMidStream();
        }
        return decoder;
    }

    @Override
    public boolean read(AVPacket packet) {
        if (isHolding) {
            isHolding = false;
            av_packet_unref(packet);
            av_packet_move_ref(packet, held);
        } else if (!demuxer.read(packet)) {
            return false;
        }
        if (!hasDisplayTimes) {
            packet.pts(packet.dts());
        }
        if (packet.pts() == AV_NOPTS_VALUE) {
            throw Ffmpeg.damaged("the frame at byte " + packet.pos() + " has no time");
        }
        return true;
    }
}
