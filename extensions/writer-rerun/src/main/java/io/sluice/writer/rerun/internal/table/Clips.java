package io.sluice.writer.rerun.internal.table;

import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.data.EntityPath;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.TimeType;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import io.sluice.writer.rerun.internal.mp4.Clip;
import io.sluice.writer.rerun.internal.mp4.Track;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts ranges of MP4 files into a recording, undecoded. Each run of pictures becomes a small MP4 of its own, which comes
 * at its first picture's time, and each picture a reference into that.
 */
final class Clips {
    /** A clip ends at the first key frame past this. */
    private static final long CLIP_BYTES = 4 << 20;

    private final EntityPath entity;
    private final Log log;
    private String path = "";
    private @Nullable Track track;
    private boolean isStoredWhole;
    private boolean hasWarned;

    /** The pictures that wait, and in parts their times. */
    private final List<Integer> samples = new ArrayList<>();

    private final List<Times> times = new ArrayList<>();
    private int first;
    private int last;
    private int lastStart;

    Clips(EntityPath entity, Log log) {
        this.entity = entity;
        this.log = log;
    }

    /**
     * Adds the seconds [from, to) of a file.
     *
     * @param timesOf gives the pictures' times, by their nanoseconds since the range's start
     */
    void add(String file, double from, double to, Times frames, Function<long[], Times> timesOf) {
        if (!file.equals(path)) {
            flush();
            open(file);
        }
        Track open = track;
        if (open == null) {
            return;
        }
        if (!open.canBeCut()) {
            addWhole(from, frames);
            return;
        }
        int[] shown = open.shownIn(from, to);
        if (shown.length == 0) {
            throw new DataException(log.files().apply(path) + " has no picture from " + from + " s to " + to
                    + " s; it is cut, or not the video that the rows mean, so fetch it again or leave its column out");
        }
        Times all = timesOf.apply(IntStream.of(shown)
                .mapToLong(sample -> open.nanosBetween(shown[0], sample))
                .toArray());
        int done = 0;
        for (int i = 0; i < shown.length; i++) {
            int start = open.decodingStart(shown[i]);
            boolean goesOn = start >= first
                    && start <= last + 1
                    && (start <= lastStart || open.bytesOf(first, last) < CLIP_BYTES);
            lastStart = start;
            if (!samples.isEmpty() && !goesOn) {
                times.add(all.slice(done, i));
                done = i;
                flush();
            }
            first = samples.isEmpty() ? start : first;
            last = samples.isEmpty() ? shown[i] : Math.max(last, shown[i]);
            samples.add(shown[i]);
        }
        times.add(all.slice(done, shown.length));
    }

    private <T> T reading(Mp4Reading<T> reading) {
        Location location = log.files().apply(path);
        try (RandomAccess file = location.open()) {
            return reading.of(file);
        } catch (IOException e) {
            throw new StorageException(location.toString(), e);
        } catch (DataException e) {
            throw e.at(location.toString());
        }
    }

    private interface Mp4Reading<T> {
        T of(RandomAccess file) throws IOException;
    }

    /** Only what is an MP4 is taken in, since a table may name any file. */
    private void open(String file) {
        path = file;
        isStoredWhole = false;
        track = reading(Track::read).orElse(null);
        if (track == null && !hasWarned) {
            hasWarned = true;
            log.warnings()
                    .accept(log.files().apply(file)
                            + " is not an MP4 video, which is all that the viewer plays, so only its path is stored");
        }
    }

    /** A fragmented file has no table to cut it by. */
    private void addWhole(double from, Times frames) {
        if (!isStoredWhole) {
            isStoredWhole = true;
            putAsset(reading(file -> file.read(0, Limits.DEFAULT.checkCell(file.size(), "a fragmented MP4"))), frames);
        }
        FixedColumn clock = (FixedColumn) frames.columns().get(0);
        double nanosEach = frames.timelines().get(0).type() == TimeType.SEQUENCE ? 1e9 / Camera.USUAL_FPS : 1;
        putReferences(
                IntStream.range(0, frames.size())
                        .mapToLong(row ->
                                Math.round(from * 1e9 + nanosEach * (double) (clock.getLong(row) - clock.getLong(0)))),
                frames);
    }

    /** Writes the pictures that wait. */
    void flush() {
        Track open = track;
        times.removeIf(part -> part.size() == 0);
        if (open == null || samples.isEmpty()) {
            return;
        }
        putAsset(reading(file -> Clip.of(open, first, last, file)), times.get(0));
        int earliest = open.earliestOf(first, last);
        int done = 0;
        for (Times part : times) {
            putReferences(
                    samples.subList(done, done + part.size()).stream()
                            .mapToLong(sample -> open.nanosBetween(earliest, sample)),
                    part);
            done += part.size();
        }
        samples.clear();
        times.clear();
    }

    private void putAsset(byte[] mp4, Times from) {
        log.put(
                new ChunkBuilder(entity)
                        .single(
                                "AssetVideo:blob",
                                new FlatBytesColumn(Type.BINARY, 1, null, new int[] {0, mp4.length}, mp4))
                        .value("AssetVideo:media_type", Type.STRING, "video/mp4"),
                from.slice(0, 1));
    }

    private void putReferences(LongStream nanos, Times at) {
        log.put(new ChunkBuilder(entity).single("VideoFrameReference:timestamp", Numbers.of(nanos.toArray())), at);
    }
}
