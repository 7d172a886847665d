package io.sluice.writer.lerobot.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.sluice.FileOptions;
import io.sluice.RobotOptions;
import io.sluice.data.Block;
import io.sluice.episodes.EpisodeCutter;
import io.sluice.episodes.EpisodeSink;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.lerobot.internal.camera.Cameras;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Deals the episodes of one part's rows to the datasets of the splits. */
final class LerobotPart implements Sink.Part, EpisodeSink, Closeable {
    private final WriteRequest request;
    private final Staging staging;
    private final int number;
    private final Splits splits;
    private final EpisodeCutter cutter;
    private final Cameras cameras;
    private final Map<String, Recorder> byRoot = new LinkedHashMap<>();
    private @Nullable Recorder current;
    private @Nullable String firstName;
    private String lastName = "";
    private long trimmedFrames;

    LerobotPart(WriteRequest request, Staging staging, int number) throws IOException {
        this.request = request;
        this.staging = staging;
        this.number = number;
        splits = new Splits(request.settings(), number);
        cutter = EpisodeCutter.of(
                request.schema(), request.settings(), request.workers().memoryBudget() / 4, this);
        cameras = new Cameras(
                staging,
                request.settings(),
                request.workers(),
                request.inputStorage(),
                number,
                request.isInParts(),
                request.settings().get(FileOptions.RESUME) ? resumeKey(request) : null);
    }

    /** It covers all that decides which pictures an episode has, and how they are encoded. */
    private static String resumeKey(WriteRequest request) {
        LerobotWriter writer = new LerobotWriter();
        String settings = Stream.concat(
                        writer.options().stream(),
                        Stream.concat(
                                RobotOptions.all().stream(), Stream.of(FileOptions.SPLIT, FileOptions.SPLIT_SEED)))
                .map(option -> option + "=" + request.settings().find(option))
                .collect(Collectors.joining("\n"));
        return Hashing.sha256()
                .hashString(
                        request.origin().inputsDigest() + request.origin().optionsDigest() + settings,
                        StandardCharsets.UTF_8)
                .toString();
    }

    @Override
    public void write(Block block) throws IOException {
        cutter.write(block);
    }

    @Override
    public void start(Episode episode) {
        current = byRoot.computeIfAbsent(splits.next(), root -> new Recorder(request, staging, cameras, root, number));
        current.start(episode);
        firstName = firstName == null ? episode.name() : firstName;
        lastName = episode.name();
    }

    @Override
    public void add(Frames frames) throws IOException {
        requireNonNull(current).add(frames);
    }

    @Override
    public void end(long trimmed) throws IOException {
        requireNonNull(current).end();
        trimmedFrames += trimmed;
    }

    @Override
    public Sink.Receipt finish() throws IOException {
        long leftOut = cutter.finish();
        Map<String, Recorded> recorded = new LinkedHashMap<>();
        for (Map.Entry<String, Recorder> dataset : byRoot.entrySet()) {
            recorded.put(dataset.getKey(), dataset.getValue().finish());
        }
        List<String> edges = cutter.takesFrames() && firstName != null ? List.of(firstName, lastName) : List.of();
        return new PartReceipt(recorded, edges, trimmedFrames, leftOut, cameras.resumedEpisodes());
    }

    void discardJournal() throws IOException {
        cameras.discardJournal();
    }

    @Override
    public void close() throws IOException {
        try (cutter) {
            cameras.close();
        }
    }
}
