package io.sluice.writer.lerobot.internal.camera;

import io.sluice.spi.Draft;
import io.sluice.spi.Staging;
import io.sluice.video.ffmpeg.Mp4Writer;
import io.sluice.video.ffmpeg.Track;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Lays one camera's episodes end to end in MP4 files, and stages each when it is full. */
final class VideoFiles implements Closeable {
    private static final int FILES_PER_CHUNK = 1000;

    /** From here on, float32 times are more than 0.1 ms apart, which is all that LeRobot's loader tolerates. */
    private static final double MOST_SECONDS = 1024;

    private static final int BUFFER_BYTES = 1 << 20;

    /** An open file, whose episodes all have its track, and at most its delay. */
    private record Current(Mp4Writer writer, Track track, int delay) {}

    private final Staging staging;
    private final Feature feature;
    private final @Nullable Integer part;
    private final long mostBytes;
    private final List<String> names = new ArrayList<>();
    private long stagedBytes;
    private @Nullable Path temporary;
    private @Nullable Current current;
    private long frames;
    private long bytes;

    VideoFiles(Cameras.Context context, Feature feature) {
        this.feature = feature;
        staging = context.staging();
        part = context.part();
        mostBytes = context.settings().get(VideoOptions.VIDEO_FILE_MB) << 20;
    }

    Camera.Take add(EncodedEpisode episode) throws IOException {
        int length = episode.packets().size();
        if (current != null
                && (!current.track().equals(episode.track())
                        || episode.delay() > current.delay()
                        || bytes + episode.bytes() > mostBytes
                        || (frames + length) / feature.fps() > MOST_SECONDS)) {
            seal();
        }
        if (current == null) {
            Mp4Writer writer = Mp4Writer.create(temporary(), episode.track(), feature.fps(), episode.delay());
            current = new Current(writer, episode.track(), episode.delay());
        }
        long first = frames;
        for (Spool.Entry packet : episode.packets()) {
            current.writer().write(episode.spool().get(packet.at(first + packet.time())));
        }
        frames += length;
        bytes += episode.bytes();
        return new Camera.Take(
                episode.method(),
                chunkIndex(),
                fileIndex(),
                first / feature.fps(),
                frames / feature.fps(),
                episode.stats());
    }

    /** A file's index goes before its frames, so it cannot be staged while it is written. */
    private Path temporary() throws IOException {
        if (temporary == null) {
            temporary = Files.createTempFile("sluice-", ".mp4");
            temporary.toFile().deleteOnExit();
        }
        return temporary;
    }

    private int chunkIndex() {
        return part == null ? names.size() / FILES_PER_CHUNK : part;
    }

    private int fileIndex() {
        return part == null ? names.size() % FILES_PER_CHUNK : names.size();
    }

    /** Stages the open file, if there is one. */
    void seal() throws IOException {
        if (current == null) {
            return;
        }
        try (Mp4Writer writer = current.writer()) {
            current = null;
            writer.finish();
        }
        String name = String.format(
                Locale.ROOT,
                "%s/videos/%s/chunk-%03d/file-%03d.mp4",
                feature.root(),
                feature.key(),
                chunkIndex(),
                fileIndex());
        Draft draft = staging.create(name);
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Files.newInputStream(temporary())) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                draft.write(buffer, 0, count);
                stagedBytes += count;
            }
        }
        draft.seal();
        names.add(name);
        frames = 0;
        bytes = 0;
        close();
    }

    List<String> names() {
        return List.copyOf(names);
    }

    long stagedBytes() {
        return stagedBytes;
    }

    @Override
    public void close() throws IOException {
        if (current != null) {
            current.writer().close();
            current = null;
        }
        if (temporary != null) {
            Files.deleteIfExists(temporary);
            temporary = null;
        }
    }
}
