package io.sluice.writer.rerun.internal.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.PacketCodec;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One camera's video values: ranges of files, or sequences of frames. */
final class Camera implements Display {
    /** For a video that is longer than its row, and so needs a clock of its own. */
    private static final Timeline VIDEO_TIME = new Timeline("video_time", TimeType.DURATION);

    /** Where nothing tells a rate. */
    static final double USUAL_FPS = 30;

    private final EntityPath entity;
    private final Log log;
    private final Pictures pictures;
    private final Clips clips;
    private long videoTime;

    Camera(EntityPath entity, Log log) {
        this.entity = entity;
        this.log = log;
        pictures = new Pictures(entity, log);
        clips = new Clips(entity, log);
    }

    static boolean takes(Field field) {
        return field.type().toString().equals(Video.TYPE.toString())
                || (field.type().equals(Type.STRING)
                        && "video".equals(field.metadata().get(Field.ASSET)));
    }

    /** A video for each row of a table, which is mostly one picture. */
    @Override
    public void show(Column values, Times times) {
        for (int row = 0; row < values.size(); row++) {
            add(values.slice(row, row + 1), times.slice(row, row + 1));
        }
        clips.flush();
        keep(values, times);
    }

    /** One video for all of an episode's frames. */
    void showEpisode(Column value, Times frames) {
        if (!value.isNull(0)) {
            add(value, frames);
            clips.flush();
            keep(value, frames.slice(0, 1));
        }
    }

    private void keep(Column values, Times times) {
        Message videos = new Message(values);
        log.putPlain(
                entity,
                videos.find("frames")
                        .map(frames -> videos.with("frames", Column.nulls(frames.type(), frames.size())))
                        .orElse(values),
                times);
    }

    private void add(Column value, Times frames) {
        Message video = new Message(value);
        Column path = video.find("path").orElse(value);
        if (!path.isNull(0)) {
            clips.add(
                    path.text(0),
                    numberOf(video, "from_s").orElse(0.0),
                    numberOf(video, "to_s").orElse(Double.POSITIVE_INFINITY),
                    frames,
                    offsets -> timesOf(offsets, frames));
        }
        if (video.find("frames").orElse(null) instanceof ListColumn lists
                && !lists.isNull(0)
                && lists.end(0) > lists.start(0)) {
            BytesColumn cells = (BytesColumn) Cells.elementsOf(lists);
            double fps = numberOf(video, "fps").filter(rate -> rate > 0).orElse(USUAL_FPS);
            Times times = timesOf(
                    IntStream.range(0, cells.size())
                            .mapToLong(frame -> Math.round(frame * 1e9 / fps))
                            .toArray(),
                    frames);
            if (cells.nullCount() == 0) {
                PacketCodec.of(Lists.transform(
                                Ints.asList(IntStream.range(0, cells.size()).toArray()),
                                frame -> (byte[]) requireNonNull(cells.get(frame))))
                        .ifPresent(pictures::start);
            }
            BytesColumn rest = pictures.show(cells, times, /* mayBePackets= */ true);
            Display undecoded = (bytes, theirs) -> log.put(new ChunkBuilder(entity).single("frame", bytes), theirs);
            undecoded.showPresent(rest, times);
        }
    }

    private static Optional<Double> numberOf(Message video, String name) {
        return video.find(name).filter(number -> !number.isNull(0)).map(number -> Numbers.at(number, 0));
    }

    private Times timesOf(long[] offsets, Times frames) {
        if (frames.size() > 1 || offsets.length <= 1) {
            return frames.spread(offsets);
        }
        long[] own = LongStream.of(offsets).map(offset -> videoTime + offset).toArray();
        videoTime = 2 * own[own.length - 1] - own[own.length - 2];
        Times rows = frames.take(new int[own.length]);
        return rows.timelines().stream().map(Timeline::name).anyMatch(VIDEO_TIME.name()::equals)
                ? rows
                : Times.of(VIDEO_TIME, own).and(rows);
    }
}
