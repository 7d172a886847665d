package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;

import io.sluice.DataException;
import java.util.PriorityQueue;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.jspecify.annotations.Nullable;

/** The frames of a range of packets. A decoder may drop a frame without a word, so every packet must yield its own. */
final class StreamFrames<F> implements FrameSource<F> {
    private final Packets packets;
    private final TimeRange range;
    private final Clock clock;
    private final AVPacket packet;
    private final Decoder decoder;
    private final Converter<F> converter;
    private final PriorityQueue<Long> awaitedTicks = new PriorityQueue<>();
    private long keyTick = AV_NOPTS_VALUE;
    private long endTick;
    private boolean hasDecoded;
    private boolean isPastRange;
    private boolean isDraining;

    StreamFrames(Packets packets, TimeRange range, Converter<F> converter, Resources resources) {
        this.packets = packets;
        this.range = range;
        clock = packets.clock();
        endTick = clock.origin();
        packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
        decoder = packets.newDecoder(resources);
        this.converter = converter;
    }

    @Override
    public @Nullable F next() {
        for (AVFrame picture = decode(); picture != null; picture = decode()) {
            long tick = packets.hasDisplayTimes() ? ownTick(picture) : nextTick(picture);
            if (range.endsBy(tick, clock)) {
                isPastRange = true;
            } else if (range.holds(tick, clock)) {
                return converter.convert(picture, clock.seconds(tick));
            }
        }
        if (!awaitedTicks.isEmpty()) {
            throw missing(awaitedTicks.element());
        }
        if (!isPastRange) {
            range.checkReachedBy(endTick, clock);
        }
        return null;
    }

    private long ownTick(AVFrame picture) {
        long tick = picture.pts();
        if (isAwaited(tick)) {
            Long awaited = awaitedTicks.poll();
            if (awaited == null || awaited != tick) {
                throw missing(awaited == null ? tick : awaited);
            }
        }
        return tick;
    }

    /** Frames before the range count too, since those in it build on them. Frames before the key frame may not decode. */
    private boolean isAwaited(long tick) {
        return range.holds(tick, clock) || (tick >= keyTick && range.startsAfter(tick, clock));
    }

    private long nextTick(AVFrame picture) {
        Long tick = awaitedTicks.poll();
        if (tick == null) {
            throw Ffmpeg.damaged("it has more pictures than packets");
        }
        if (!hasDecoded && picture.pts() != tick) {
            throw new DataException("it does not start with a key frame; start it at one");
        }
        hasDecoded = true;
        return tick;
    }

    private DataException missing(long tick) {
        return Ffmpeg.damaged("the frame" + timeOf(tick) + " is missing or out of order");
    }

    private String timeOf(long tick) {
        double seconds = clock.seconds(tick);
        return Double.isNaN(seconds) ? " numbered " + tick : " at " + seconds + " s";
    }

    private @Nullable AVFrame decode() {
        try {
            AVFrame picture = decoder.receive();
            while (picture == null && !isDraining) {
                feed();
                picture = decoder.receive();
            }
            return picture;
        } catch (DataException e) {
            throw e.at("near the frame" + timeOf(Math.max(clock.origin(), endTick - clock.step())));
        }
    }

    private void feed() {
        if (isPastRange || !packets.read(packet)) {
            isDraining = true;
            decoder.send(null);
            return;
        }
        long tick = packet.pts();
        if (keyTick == AV_NOPTS_VALUE) {
            keyTick = tick;
        }
        // An edit list hides such a frame, which is decoded only for the sake of others.
        if ((packet.flags() & AV_PKT_FLAG_DISCARD) == 0) {
            endTick = Math.max(endTick, tick + Math.max(packet.duration(), clock.step()));
            if (!packets.hasDisplayTimes() || isAwaited(tick)) {
                awaitedTicks.add(tick);
            }
        }
        decoder.send(packet);
    }
}
