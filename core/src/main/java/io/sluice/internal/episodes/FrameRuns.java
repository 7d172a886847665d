package io.sluice.internal.episodes;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import io.sluice.episodes.EpisodeSink;
import io.sluice.episodes.Footage;
import io.sluice.episodes.PacketCodec;
import io.sluice.internal.data.Columns;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Hands the frames of one episode to a sink, a few at a time, with their cameras' cells as footage. */
final class FrameRuns {
    private static final int MOST_PICTURES = 32;
    private static final double TOLERANCE_S = 1e-3;

    private final EpisodeSink.Episode episode;
    private final Set<String> cameras;
    private final Map<String, DepthScale> scales;
    private final EpisodeSink sink;
    /** The packets of the frames that were trimmed from the start. */
    private final Map<String, List<Footage>> leads = new HashMap<>();

    private Map<String, Video> files = Map.of();
    private int framesInFiles;
    private int next;
    private long kept;

    FrameRuns(EpisodeSink.Episode episode, Set<String> cameras, Map<String, DepthScale> scales, EpisodeSink sink) {
        this.episode = episode;
        this.cameras = cameras;
        this.scales = scales;
        this.sink = sink;
    }

    void setFiles(Map<String, Video> byCamera, int frames) {
        files = byCamera;
        framesInFiles = frames;
    }

    void skip(Block frames) {
        for (String camera : kept == 0 && frames.rowCount() > 0 ? columnsIn(frames) : List.<String>of()) {
            Column cells = frames.column(camera);
            boolean isStream = leads.containsKey(camera)
                    || (next == 0
                            && cells instanceof BytesColumn
                            && cells.get(0) instanceof byte[] first
                            && PacketCodec.of(List.of(first)).isPresent());
            if (isStream) {
                Column copy = present(camera, cells)
                        .take(IntStream.range(0, cells.size()).toArray());
                leads.computeIfAbsent(camera, unused -> new ArrayList<>()).add(new Footage.Pictures(copy, copy.size()));
            }
        }
        next += frames.rowCount();
    }

    private List<String> columnsIn(Block frames) {
        return cameras.stream()
                .filter(camera -> frames.schema().indexOf(camera) >= 0)
                .toList();
    }

    void keep(Block frames) throws IOException {
        int step = cameras.isEmpty() ? frames.rowCount() : MOST_PICTURES;
        for (int from = 0; from < frames.rowCount(); from += step) {
            hand(frames.slice(from, Math.min(frames.rowCount(), from + step)));
        }
    }

    private void hand(Block frames) throws IOException {
        if (kept == 0) {
            sink.start(episode);
        }
        int count = frames.rowCount();
        List<String> columns = columnsIn(frames);
        Map<String, List<Footage>> footage = new LinkedHashMap<>();
        for (String camera : cameras) {
            Video file = files.get(camera);
            if (file != null) {
                footage.put(
                        camera,
                        List.of(new Footage.Clip(file, next, count, framesInFiles - next - count, scales.get(camera))));
            } else if (columns.contains(camera)) {
                List<Footage> all = new ArrayList<>(leads.getOrDefault(camera, List.of()));
                Column cells = present(camera, frames.column(camera));
                all.addAll(
                        Videos.isVideo(cells.type())
                                ? clipsOf(camera, cells)
                                : List.of(new Footage.Pictures(cells, 0)));
                footage.put(camera, all);
            }
        }
        leads.clear();
        sink.add(new EpisodeSink.Frames(next, columns.isEmpty() ? frames : Columns.drop(frames, columns), footage));
        next += count;
        kept += count;
    }

    private Column present(String camera, Column cells) {
        if (cells.nullCount() > 0) {
            int frame = next
                    + IntStream.range(0, cells.size())
                            .filter(cells::isNull)
                            .findFirst()
                            .orElseThrow();
            throw new DataException(Messages.quote(camera) + " has no picture in frame " + frame
                    + "; resample a recording with rate, or leave that camera or episode out");
        }
        return cells;
    }

    /** Joins the spans of single frames that meet. */
    private List<Footage> clipsOf(String camera, Column cells) {
        List<Footage> clips = new ArrayList<>();
        Video span = Videos.valueAt(cells, 0, Video.class);
        int first = 0;
        for (int row = 1; row <= cells.size(); row++) {
            Video video = row < cells.size() ? Videos.valueAt(cells, row, Video.class) : null;
            if (video != null && meet(span, video)) {
                span = new Video(span.path(), span.fromS(), video.toS(), span.fps(), null);
            } else {
                if (span.path() == null) {
                    throw new DataException(
                            "each frame of " + Messages.quote(camera) + " is a whole video; set episodeRows");
                }
                clips.add(new Footage.Clip(span, 0, row - first, 0, scales.get(camera)));
                span = video == null ? span : video;
                first = row;
            }
        }
        return clips;
    }

    private static boolean meet(Video first, Video second) {
        return first.toS() != null
                && second.fromS() != null
                && requireNonNull(first.path()).equals(second.path())
                && Math.abs(first.toS() - second.fromS()) < TOLERANCE_S;
    }

    /** Returns whether it had a frame. */
    boolean end() throws IOException {
        if (kept > 0) {
            sink.end(next - kept);
        }
        return kept > 0;
    }
}
