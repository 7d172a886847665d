package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.sluice.DataException;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.episodes.Footage;
import io.sluice.video.ffmpeg.Packet;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import io.sluice.video.ffmpeg.Track;
import io.sluice.video.ffmpeg.VideoCodec;
import io.sluice.video.ffmpeg.VideoEncoder;
import io.sluice.video.ffmpeg.VideoFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one episode's video from clips of files. It copies their packets where it can, and else encodes again. */
final class ClipCutter {
    private static final double MEETING_S = 1e-3;

    /** LeRobot's loader seeks past its frame if more are decoded after a key frame, yet shown before it. */
    private static final int MOST_LEADING = 1;

    /**
     * How a camera's clips are treated.
     *
     * @param mayCopy false if the user has chosen how to encode
     * @param scale that of a depth video, which is encoded without loss
     * @param unitsPerMetre for the statistics of a depth video
     */
    record Terms(
            VideoEncoder.Parameters encoder,
            boolean mayCopy,
            @Nullable DepthScale scale,
            int unitsPerMetre) {}

    /** A clip, and the times of its frames. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Cut(Footage.Clip clip, long[] times) {}

    private final Terms terms;
    private final SourceFiles files;
    private final Spool spool;
    private final Runnable stopIfAbandoned;
    private final List<Cut> cuts = new ArrayList<>();
    private final List<Spool.Entry> packets = new ArrayList<>();
    private Camera.Method method = Camera.Method.COPIED;
    private boolean isCopying;
    private @Nullable Track track;
    private int channels;

    ClipCutter(Terms terms, SourceFiles files, Spool spool, Runnable stopIfAbandoned) {
        this.terms = terms;
        this.files = files;
        this.spool = spool;
        this.stopIfAbandoned = stopIfAbandoned;
        isCopying = terms.mayCopy() || terms.scale() != null;
    }

    /** Adds a clip to those of an episode, as part of the last if it goes on from there. */
    static void append(List<Footage.Clip> clips, Footage.Clip next) {
        Footage.Clip last = clips.isEmpty() ? null : clips.get(clips.size() - 1);
        Video joined = last == null ? null : join(last, next);
        if (last == null || joined == null) {
            clips.add(next);
        } else {
            clips.set(
                    clips.size() - 1,
                    new Footage.Clip(
                            joined, last.skipped(), last.frames() + next.frames(), next.spare(), last.scale()));
        }
    }

    private static @Nullable Video join(Footage.Clip first, Footage.Clip second) {
        Video before = first.video();
        Video after = second.video();
        if (before.equals(after)) {
            boolean goesOn = second.skipped() == first.skipped() + first.frames()
                    && first.spare() == second.frames() + second.spare();
            return goesOn ? before : null;
        }
        boolean meet = Objects.equals(before.path(), after.path())
                && first.spare() + second.skipped() == 0
                && before.toS() != null
                && after.fromS() != null
                && Math.abs(before.toS() - after.fromS()) < MEETING_S;
        return meet ? new Video(before.path(), before.fromS(), after.toS(), before.fps(), null) : null;
    }

    /** @param known the statistics of just these frames, if the source has them */
    EncodedEpisode cut(List<Footage.Clip> clips, @Nullable PictureStats known) {
        for (Footage.Clip clip : clips) {
            cuts.add(files.use(clip, file -> scan(clip, file)));
        }
        if (!isCopying && terms.scale() == null) {
            try (EpisodeEncoder encoder = new EpisodeEncoder(terms.encoder(), null, spool)) {
                decodeAll(encoder::add);
                return encoder.finish(Camera.Method.TRANSCODED);
            }
        }
        if (!isCopying) {
            encodeWithoutLoss();
        }
        PictureStats stats =
                known != null && known.channels() == channels ? known.countingAtMost(packets.size()) : measure();
        return new EncodedEpisode(method, requireNonNull(track), stats, packets, spool);
    }

    private Cut scan(Footage.Clip clip, VideoFile file) {
        if (terms.scale() == null && Samples.isDeep(file.layout())) {
            throw new DataException(
                    "it is a video of depths here, but not in the episodes before; write them as separate datasets");
        }
        if (track == null) {
            track = file.track();
            channels = Samples.isDeep(file.layout()) ? 1 : 3;
        }
        isCopying &= file.isCopyable() && file.track().equals(track);
        List<Spool.Entry> scanned = new ArrayList<>();
        long[] times = files.framesOf(clip, file, file.scan(clip.video(), packet -> {
            stopIfAbandoned.run();
            if (isCopying) {
                scanned.add(spool.add(packet));
            }
        }));
        isCopying = isCopying && file.isCopyable() && copy(file, scanned, times);
        return new Cut(clip, times);
    }

    /** Takes the packets of some frames, from the first key frame among them on. False if the cut does not allow it. */
    private boolean copy(VideoFile file, List<Spool.Entry> scanned, long[] times) {
        int start = Iterables.indexOf(
                scanned,
                packet -> packet.role() == Packet.Role.START && Arrays.binarySearch(times, packet.time()) >= 0);
        if (start < 0) {
            return false;
        }
        int head = Arrays.binarySearch(times, scanned.get(start).time());
        int end = start + times.length - head;
        if (end > scanned.size()) {
            return false;
        }
        for (int at = start; at < end; at++) {
            int frame = Arrays.binarySearch(times, scanned.get(at).time());
            // A frame may build on any that is decoded before it, so no other may lie among them.
            if (frame < head) {
                return false;
            }
            if (scanned.get(at).role() != Packet.Role.DEPENDENT && frame - head - (at - start) > MOST_LEADING) {
                return false;
            }
        }
        int before = packets.size();
        if (head > 0 && !encodeHead(file, Arrays.copyOf(times, head))) {
            return false;
        }
        for (Spool.Entry packet : scanned.subList(start, end)) {
            packets.add(packet.at((long) before + Arrays.binarySearch(times, packet.time())));
        }
        return true;
    }

    /** Encodes the frames before a key frame. False unless that gives the parameters of the file's own stream. */
    private boolean encodeHead(VideoFile file, long[] times) {
        Track own = file.track();
        if (terms.scale() != null
                || !own.codec().equals("av1")
                || !own.pixelFormat().equals("yuv420p")) {
            return false;
        }
        method = Camera.Method.TRANSCODED;
        int before = packets.size();
        try (VideoEncoder encoder = VideoEncoder.openLike(
                terms.encoder(), own, packet -> packets.add(spool.add(packet).at(before + packet.time())))) {
            file.decode(times, encoder::add);
            return encoder.finish().equals(own);
        }
    }

    private void encodeWithoutLoss() {
        method = Camera.Method.TRANSCODED;
        packets.clear();
        VideoEncoder.Parameters chosen = terms.encoder();
        VideoEncoder.Parameters lossless = new VideoEncoder.Parameters(
                VideoCodec.AV1, chosen.fps(), /* crf= */ 0, chosen.keyInterval(), chosen.preset(), chosen.threads());
        Track model = requireNonNull(track);
        for (Cut cut : cuts) {
            Track other = files.use(cut.clip(), VideoFile::track);
            EpisodeEncoder.checkSize(other.width(), other.height(), model.width(), model.height());
            if (!other.pixelFormat().equals(model.pixelFormat())
                    || !other.colours().equals(model.colours())) {
                throw new DataException("its depth videos differ in their pixels; write them as separate datasets");
            }
        }
        try (VideoEncoder encoder = VideoEncoder.openLike(lossless, model, packet -> packets.add(spool.add(packet)))) {
            decodeAll(encoder::add);
            track = encoder.finish();
        }
    }

    private PictureStats measure() {
        DepthScale scale = terms.scale();
        Histogram histogram = scale == null ? Histogram.ofColours(channels) : Histogram.ofDepths(channels);
        decodeAll(picture -> {
            Pixels sample = Histogram.sampleOf(picture);
            histogram.add(scale != null && channels == 1 ? depthsOf(sample, scale) : sample);
        });
        return histogram.statistics();
    }

    private Pixels depthsOf(Pixels codes, DepthScale scale) {
        FixedColumn samples = codes.samples();
        ByteBuffer depths = ByteBuffer.allocate(samples.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < samples.size(); at++) {
            depths.putFloat((float) (scale.metres((int) Samples.valueAt(samples, at)) * terms.unitsPerMetre()));
        }
        Picture.Layout layout = codes.layout();
        return new Pixels(new Picture.Layout(layout.width(), layout.height(), 1, Type.FLOAT32), depths.array(), 0);
    }

    private void decodeAll(Consumer<Picture> pictures) {
        for (Cut cut : cuts) {
            files.use(cut.clip(), file -> {
                file.decode(cut.times(), picture -> {
                    stopIfAbandoned.run();
                    pictures.accept(picture);
                });
                return cut;
            });
        }
    }
}
