package io.sluice.video.ffmpeg.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.data.Video;
import io.sluice.episodes.PacketCodec;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Picks the source for a video, names the video in errors, and releases everything at the end or on a failure. */
public final class FrameCursor<F> implements Cursor<F> {
    private final Resources resources = new Resources();
    private final String name;
    private @Nullable FrameSource<F> source;
    private @Nullable F ahead;

    private FrameCursor(String name) {
        this.name = name;
    }

    public static <F> Cursor<F> open(
            Video video, Map<String, String> storageOptions, Function<Resources, Converter<F>> converter) {
        Ffmpeg.load();
        String path = video.path();
        FrameCursor<F> cursor = new FrameCursor<>(path == null ? "a sequence of frames" : Messages.location(path));
        cursor.source = cursor.closingOnFailure(
                () -> sourceOf(video, storageOptions, converter.apply(cursor.resources), cursor.resources));
        return cursor;
    }

    private static <F> FrameSource<F> sourceOf(
            Video video, Map<String, String> storageOptions, Converter<F> converter, Resources resources) {
        TimeRange range = TimeRange.of(video);
        String path = video.path();
        if (path != null) {
            StoredFile file = StoredFile.open(path, storageOptions, resources);
            return new StreamFrames<>(new ContainerPackets(file, range, resources), range, converter, resources);
        }
        List<byte[]> frames = requireNonNull(video.frames());
        Clock clock = Clock.ofSequence(video);
        for (int index = 0; index < frames.size(); index++) {
            if (frames.get(index) == null) {
                throw new DataException("frame " + index + " is null; leave it out, or put a picture in its place");
            }
        }
        Optional<PacketCodec> codec = PacketCodec.of(frames);
        if (codec.isPresent()) {
            return new PacketFrames<>(frames, codec.get(), clock, range, converter, resources);
        }
        return new ImageFrames<>(frames, clock, range, converter, resources);
    }

    private <T extends @Nullable Object> T closingOnFailure(Supplier<T> step) {
        Ffmpeg.forgetErrors();
        try {
            return step.get();
        } catch (DataException e) {
            closeAfter(e);
            throw e.at(name);
        } catch (RuntimeException | Error e) {
            closeAfter(e);
            throw e;
        }
    }

    private void closeAfter(Throwable failure) {
        try {
            close();
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    @Override
    public boolean hasNext() {
        if (ahead == null && source != null) {
            ahead = this.<@Nullable F>closingOnFailure(source::next);
            if (ahead == null) {
                close();
            }
        }
        return ahead != null;
    }

    @Override
    public F next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        F frame = requireNonNull(ahead);
        ahead = null;
        return frame;
    }

    @Override
    public void close() {
        source = null;
        ahead = null;
        resources.close();
    }
}
