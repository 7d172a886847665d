package io.sluice.writer.lerobot.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.StagedDataset;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.lerobot.LerobotWriteOptions;
import io.sluice.writer.lerobot.internal.camera.Camera;
import io.sluice.writer.lerobot.internal.camera.Cameras;
import io.sluice.writer.lerobot.internal.camera.PictureStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one dataset of what the parts recorded for it. */
final class DatasetAssembly {
    private final WriteRequest request;
    private final Staging staging;
    private final String root;
    private final List<Recorded> parts;
    private final Blueprint blueprint;
    private final Map<String, List<Camera.Reel>> reels = new LinkedHashMap<>();
    private final StagedDataset dataset;
    private final Catalogue catalogue;

    DatasetAssembly(WriteRequest request, Staging staging, String root, List<Recorded> parts) {
        this.request = request;
        this.staging = staging;
        this.root = root;
        this.parts = parts;
        blueprint = parts.get(0).blueprint();
        parts.forEach(part -> blueprint.checkAlike(part.blueprint()));
        parts.forEach(part -> part.reels()
                .forEach((camera, reel) -> reels.computeIfAbsent(camera, unused -> new ArrayList<>())
                        .add(reel)));
        reels.forEach(Cameras::checkAlike);
        dataset = StagedDataset.in(staging, request.workers(), request::warn);
        catalogue = new Catalogue();
    }

    /** Returns the files of its frames. */
    List<EncodedFile> write(Summary summary) throws IOException {
        long fileBytes = request.settings().get(LerobotWriteOptions.DATA_FILE_MB) << 20;
        List<String> images = reels.keySet().stream()
                .filter(camera ->
                        requireNonNull(reels.get(camera)).get(0).takes().get(0).method() == Camera.Method.IMAGES)
                .toList();
        FrameTable frames = new FrameTable(parts, images, catalogue);
        Tables data = new Tables(dataset, root + "/data", fileBytes, frames.settings());
        EpisodeTable episodes = new EpisodeTable(new Tables(dataset, root + "/meta/episodes", fileBytes, List.of()));
        for (Recorded part : parts) {
            try (Cursor<Block> blocks = request.read("parquet", staging.stagedLocation(part.table()), List.of())) {
                copy(part, blocks, frames, data, episodes);
            }
            staging.discard(part.table());
        }
        episodes.finish();
        catalogue.writeTasks(dataset, root);
        Map<String, Map<String, double[]>> pictures = Maps.transformValues(
                reels,
                all -> PictureStats.merge(all.stream()
                                .flatMap(reel -> reel.takes().stream())
                                .map(Camera.Take::stats)
                                .toList())
                        .statistics());
        Json.stage(staging, root + "/meta/stats.json", Documents.stats(frames.statistics(), pictures));
        Json.stage(
                staging,
                root + "/meta/info.json",
                Documents.info(
                        blueprint,
                        frames.features(),
                        Maps.transformValues(reels, all -> all.get(0).feature()),
                        catalogue,
                        request.settings()));
        summary.add(frames, catalogue);
        return data.finish();
    }

    private void copy(Recorded part, Cursor<Block> blocks, FrameTable frames, Tables data, EpisodeTable episodes)
            throws IOException {
        Block block = blocks.next();
        int next = 0;
        for (int episode = 0; episode < part.lengths().size(); episode++) {
            int length = part.lengths().get(episode);
            int file = data.roll();
            frames.start(length);
            Map<String, Column> notes = new LinkedHashMap<>();
            for (int done = 0; done < length; ) {
                if (next == block.rowCount()) {
                    block = blocks.next();
                    next = 0;
                }
                Block run = block.slice(next, Math.min(block.rowCount(), next + length - done));
                if (done == 0) {
                    catalogue.startEpisode(run.column(Recorder.SPLIT).text(0), length);
                    run.schema().names().stream()
                            .filter(name -> name.startsWith(Recorder.OF_EPISODE))
                            .forEach(name -> notes.put(
                                    name.substring(Recorder.OF_EPISODE.length()),
                                    run.column(name).take(new int[1])));
                }
                data.write(frames.number(run));
                next += run.rowCount();
                done += run.rowCount();
            }
            int number = episode;
            episodes.add(
                    catalogue,
                    file,
                    frames.episodeStatistics(),
                    Maps.transformValues(part.reels(), reel -> reel.takes().get(number)),
                    notes);
        }
        checkState(next == block.rowCount() && !blocks.hasNext(), "a part has more frames than it told");
    }
}
