package io.sluice.writer.lerobot.internal.camera;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Cursor;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.Footage;
import io.sluice.spi.Plugins;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import io.sluice.video.ffmpeg.Frame;
import io.sluice.video.ffmpeg.Frames;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One camera that writes into a folder, and footage for it. */
final class Studio implements Closeable {
    /** Frame i of 30 has the grey level 8 * i. */
    static final Path VIDEOS = Path.of("../video-ffmpeg/src/test/resources/videos");

    final Cameras cameras;
    final Camera camera;
    final List<byte[]> cells = new ArrayList<>();
    private final Path folder;
    private final Staging staging;
    private int episodes;

    Studio(Path folder, Setting... settings) throws IOException {
        this(folder, 30, 2, null, null, settings);
    }

    Studio(Path folder, double fps, int workers, String source, String resumeKey, Setting... settings)
            throws IOException {
        this.folder = folder;
        staging = Plugins.load()
                .storage("file")
                .stage(folder + "/", new Staging.Terms(false, resumeKey != null, path -> false, note -> {}));
        try {
            Settings checked = Settings.of("test", VideoOptions.all(), List.of(settings));
            cameras = new Cameras(staging, checked, workers(workers), Map.of(), 0, false, resumeKey);
        } catch (RuntimeException e) {
            staging.close();
            throw e;
        }
        camera = cameras.open("", "top", fps, source);
    }

    private static Workers workers(int count) {
        return new Workers() {
            @Override
            public int count() {
                return count;
            }

            @Override
            public <T> Task<T> submit(Supplier<T> work) {
                return work::get;
            }

            @Override
            public void forEach(int size, IntConsumer action) {
                IntStream.range(0, size).forEach(action);
            }
        };
    }

    void shoot(Footage... episode) throws IOException {
        for (Footage footage : episode) {
            camera.add(footage, "episode " + episodes)
                    .ifPresent(column ->
                            IntStream.range(0, column.size()).forEach(row -> cells.add((byte[]) column.get(row))));
        }
        episodes++;
        camera.endEpisode(null);
    }

    Camera.Reel publish() throws IOException {
        Camera.Reel reel = camera.finish();
        cameras.discardJournal();
        // A folder with no file is not published.
        if (!reel.files().isEmpty()) {
            staging.publish(List.of(), "");
        }
        return reel;
    }

    /** Writes episodes of one footage each. */
    Camera.Reel film(Footage... each) throws IOException {
        try (this) {
            for (Footage footage : each) {
                shoot(footage);
            }
            return publish();
        }
    }

    @Override
    public void close() throws IOException {
        try (staging) {
            cameras.close();
        }
    }

    Video videoOf(Camera.Take take) {
        Path file =
                folder.resolve("videos/top/chunk-%03d/file-%03d.mp4".formatted(take.chunkIndex(), take.fileIndex()));
        return new Video(file.toString(), take.fromS(), take.toS(), null, null);
    }

    static List<Frame> decode(Video video) {
        List<Frame> frames = new ArrayList<>();
        try (Cursor<Frame> cursor = Frames.decode(video)) {
            cursor.forEachRemaining(frames::add);
        }
        return frames;
    }

    /** Which frames these are, by their grey level. */
    static List<Integer> numbersIn(Video video) {
        return decode(video).stream()
                .map(frame -> Math.round((frame.rgb()[1] & 0xFF) / 8f))
                .toList();
    }

    static List<Integer> numbers(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    /** Frames of a shape whose samples, counted through all of them, have these values. */
    static Footage.Pictures pixels(Type sample, int frames, IntToDoubleFunction values, int... shape) {
        Type type = sample;
        int count = frames;
        for (int at = shape.length - 1; at >= 0; at--) {
            type = Type.fixedList(type, shape[at]);
            count *= shape[at];
        }
        ByteBuffer bytes = ByteBuffer.allocate(count * sample.byteWidth()).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < count; at++) {
            double value = values.applyAsDouble(at);
            switch (sample.kind()) {
                case UINT8 -> bytes.put((byte) (int) value);
                case UINT16 -> bytes.putShort((short) (int) value);
                case INT32 -> bytes.putInt((int) value);
                case FLOAT32 -> bytes.putFloat((float) value);
                default -> bytes.putDouble(value);
            }
        }
        return new Footage.Pictures(Column.wrap(type, frames, bytes.array()), 0);
    }

    /** Frames [from, to) of the grey ramp. */
    static Footage.Pictures ramp(int from, int to, int height, int width) {
        return pixels(
                Type.UINT8, to - from, at -> 8 * (from + Math.floorDiv(at, 3 * height * width)), height, width, 3);
    }

    static Footage.Pictures encoded(List<byte[]> cells) {
        return new Footage.Pictures(Column.of(Type.BINARY, cells), 0);
    }

    /** Frames [from, to) of a file of 30. */
    static Footage.Clip clip(String name, int from, int to) {
        return new Footage.Clip(Video.ofFile(VIDEOS.resolve(name).toString()), from, to - from, 30 - to, null);
    }

    static JsonNode entryOf(Camera.Reel reel) throws IOException {
        return new ObjectMapper().readTree(reel.feature());
    }
}
