package io.sluice.writer.lerobot.internal.camera;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Closer;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.Settings;
import io.sluice.data.Column;
import io.sluice.episodes.DepthScale;
import io.sluice.episodes.Footage;
import io.sluice.episodes.PacketCodec;
import io.sluice.video.ffmpeg.Track;
import io.sluice.video.ffmpeg.VideoCodec;
import io.sluice.video.ffmpeg.VideoEncoder;
import io.sluice.writer.lerobot.PixelRange;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A camera that is stored as video. Each episode is encoded or cut on other threads, and the calling thread lays the
 * finished ones into files, in order.
 */
final class VideoCamera implements Camera {
    private static final long DEFAULT_CRF = 30;
    private static final long DEFAULT_KEY_INTERVAL = 2;
    private static final long DEFAULT_PRESET = 12;

    /** Pictures are queued in steps of about this size, so that room for more comes free evenly. */
    private static final long STEP_BYTES = 4 << 20;

    private final Feature feature;
    private final SourceFiles sources;
    private final EncoderThreads threads;
    private final @Nullable EpisodeJournal journal;
    private final @Nullable PixelRange range;
    private final ClipCutter.Terms terms;
    private final VideoFiles files;
    private final Deque<Episode> ended = new ArrayDeque<>();
    private final List<Take> takes = new ArrayList<>();
    private @Nullable Episode current;
    private @Nullable Track firstTrack;
    private int episodes;

    /** @param scale that of a depth video */
    VideoCamera(Cameras.Context context, Feature feature, SourceFiles sources, @Nullable DepthScale scale) {
        this.feature = feature;
        this.sources = sources;
        threads = context.threads();
        journal = context.journal();
        Settings settings = context.settings();
        range = settings.find(VideoOptions.PIXEL_RANGE).orElse(null);
        VideoEncoder.Parameters encoder = new VideoEncoder.Parameters(
                settings.find(VideoOptions.VIDEO_CODEC).orElse(VideoCodec.AV1),
                feature.fps(),
                settings.find(VideoOptions.CRF)
                        .or(() -> feature.encoderSetting("crf", 1, 63))
                        .orElse(DEFAULT_CRF)
                        .intValue(),
                settings.find(VideoOptions.KEY_INTERVAL)
                        .or(() -> feature.encoderSetting("g", 1, 10_000))
                        .orElse(DEFAULT_KEY_INTERVAL)
                        .intValue(),
                settings.find(VideoOptions.PRESET)
                        .or(() -> feature.encoderSetting("preset", 0, 13))
                        .orElse(DEFAULT_PRESET)
                        .intValue(),
                threads.share(feature.root()));
        boolean mayCopy = Stream.of(
                        VideoOptions.VIDEO_CODEC, VideoOptions.CRF, VideoOptions.KEY_INTERVAL, VideoOptions.PRESET)
                .allMatch(option -> settings.find(option).isEmpty());
        terms = new ClipCutter.Terms(encoder, mayCopy, scale, feature.unitsPerMetre());
        files = new VideoFiles(context, feature);
    }

    @Override
    public Optional<Column> add(Footage footage, String name) throws IOException {
        while (!ended.isEmpty() && ended.element().last.isDone()) {
            storeOldest();
        }
        if (current == null) {
            current = new Episode(episodes++, feature.in(name));
        }
        Episode episode = current;
        if (episode.last.isCompletedExceptionally()) {
            // The first fault is the one to report.
            storeAll();
            EncoderThreads.join(episode.last);
        }
        try {
            episode.add(footage);
        } catch (DataException e) {
            throw e.at(episode.place);
        }
        return Optional.empty();
    }

    @Override
    public void endEpisode(@Nullable PictureStats known) throws IOException {
        Episode episode = requireNonNull(current, "an episode has a frame");
        episode.end(known);
        ended.add(episode);
        current = null;
        // This bounds the encoders that are open, and the packets that wait.
        while (ended.size() > threads.share(feature.root()) + 1) {
            storeOldest();
        }
    }

    private void storeAll() throws IOException {
        while (!ended.isEmpty()) {
            storeOldest();
        }
    }

    private void storeOldest() throws IOException {
        try (Episode episode = ended.remove()) {
            EncodedEpisode video = episode.await();
            Track track = video.track();
            if (firstTrack == null) {
                firstTrack = track;
            }
            try {
                EpisodeEncoder.checkSize(track.width(), track.height(), firstTrack.width(), firstTrack.height());
            } catch (DataException e) {
                throw e.at("frame 0").at(episode.place);
            }
            takes.add(files.add(video));
        }
    }

    @Override
    public Reel finish() throws IOException {
        storeAll();
        files.seal();

        Take first = takes.get(0);
        String entry = feature.ofVideo(
                requireNonNull(firstTrack),
                first.stats().channels(),
                first.method() == Method.COPIED ? null : terms.encoder(),
                terms.scale());
        return new Reel(entry, List.copyOf(takes), files.names(), files.stagedBytes());
    }

    @Override
    public void close() throws IOException {
        try (Closer closer = Closer.create()) {
            closer.register(files);
            closer.register(current);
            current = null;
            ended.forEach(closer::register);
            List<Episode> worthKeeping = journal == null ? List.of() : List.copyOf(ended);
            ended.clear();
            for (Episode episode : worthKeeping) {
                if (episode.settle()) {
                    episode.await();
                }
            }
        }
    }

    /** One episode on its way. Its steps run one after another. */
    private final class Episode implements Closeable {
        private final int index;
        private final String place;
        private final boolean isResumed;
        private final Spool spool = new Spool();
        private final EpisodeEncoder encoder = new EpisodeEncoder(terms.encoder(), range, spool);
        private final FootageDigest digest = new FootageDigest();
        private final List<Footage.Clip> clips = new ArrayList<>();
        private @Nullable PictureReader reader;
        private Method method = Method.ENCODED;
        private CompletableFuture<?> last = CompletableFuture.completedFuture(true);
        private @Nullable CompletableFuture<EncodedEpisode> result;
        private volatile boolean isAbandoned;

        Episode(int index, String place) {
            this.index = index;
            this.place = place;
            isResumed = journal != null && journal.has(feature, index);
        }

        void add(Footage footage) throws IOException {
            DepthScale scale = footage instanceof Footage.Clip clip ? clip.scale() : null;
            if (!Objects.equals(scale, terms.scale())) {
                throw new DataException("its depth scale is " + requireNonNullElse(scale, "none")
                        + ", but that of the episodes before is " + requireNonNullElse(terms.scale(), "none")
                        + "; write them as separate datasets");
            }
            if (footage instanceof Footage.Pictures pictures) {
                add(pictures);
            } else if (footage.frames() > 0) {
                ClipCutter.append(clips, (Footage.Clip) footage);
            }
            checkArgument(reader == null || clips.isEmpty(), "an episode has either pictures or clips");
        }

        private void add(Footage.Pictures pictures) throws IOException {
            Column cells = pictures.cells();
            if (journal != null) {
                digest.add(pictures);
            }
            if (isResumed || cells.size() == 0) {
                return;
            }
            if (reader == null) {
                PacketCodec codec = PictureReader.codecOf(cells);
                method = codec == null ? Method.ENCODED : Method.TRANSCODED;
                reader = new PictureReader(codec, /* isPrompt= */ false);
            }
            PictureReader cellReader = reader;
            int step = (int) Math.max(
                    1, Math.min(cells.size(), STEP_BYTES * cells.size() / Math.max(1, cells.byteSize())));
            for (int from = 0; from < cells.size(); from += step) {
                Column some = cells.slice(from, Math.min(cells.size(), from + step));
                int skipped = Math.max(0, Math.min(some.size(), pictures.skipped() - from));
                last = next(some.byteSize(), () -> {
                    cellReader.add(new Footage.Pictures(some, skipped), encoder::add);
                    return true;
                });
            }
        }

        void end(@Nullable PictureStats known) throws IOException {
            clips.forEach(digest::add);
            PictureReader cellReader = reader;
            if (isResumed) {
                result = CompletableFuture.completedFuture(
                        requireNonNull(journal).load(feature, index, digest, spool));
            } else if (cellReader == null) {
                result = next(0, () -> new ClipCutter(terms, sources, spool, this::stopIfAbandoned).cut(clips, known));
            } else {
                result = next(0, () -> {
                    cellReader.finish(encoder::add);
                    return encoder.finish(method);
                });
            }
            last = result;
        }

        private <T> CompletableFuture<T> next(long bytes, Supplier<T> step) throws IOException {
            return threads.after(last, bytes, () -> {
                stopIfAbandoned();
                try {
                    return step.get();
                } catch (DataException e) {
                    throw e.at(place);
                }
            });
        }

        private void stopIfAbandoned() {
            if (isAbandoned) {
                throw new CancellationException();
            }
        }

        /** Its video, which is in the journal by then unless copying it again is as cheap. */
        @CanIgnoreReturnValue
        EncodedEpisode await() throws IOException {
            EncodedEpisode video = EncoderThreads.join(requireNonNull(result));
            if (journal != null && !isResumed && video.method() != Method.COPIED) {
                journal.save(feature, index, digest, video);
            }
            return video;
        }

        /** Waits for its steps, and tells whether they all succeeded. */
        @CanIgnoreReturnValue
        boolean settle() {
            return last.handle((unused, failure) -> failure == null).join();
        }

        @Override
        public void close() throws IOException {
            isAbandoned = true;
            settle();
            PictureReader cellReader = reader;
            try (spool;
                    encoder;
                    cellReader) {
                reader = null;
            }
        }
    }
}
