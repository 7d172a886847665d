package io.sluice.reader.lerobot.internal;

import io.sluice.CheckException;
import io.sluice.SluiceException;
import io.sluice.reader.lerobot.LerobotOptions;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds all that would make training on a dataset fail, by the rules of LeRobot's loader.
 *
 * @param listed the episodes of the metadata, each once
 * @param chosen those that are checked, by their indexes
 * @param isWhole whether all are
 */
record DatasetCheck(
        Dataset dataset,
        List<Episode> listed,
        Map<Long, Episode> chosen,
        boolean isWhole,
        Limits limits,
        Faults faults) {
    /** How far in seconds the loader lets a picture be from its frame. */
    static final double TOLERANCE_S = 1e-4;

    static void run(ReadRequest request, Consumer<String> warnings) {
        List<String> lines = new ArrayList<>();
        boolean isAlone = request.inputs().size() == 1;
        for (String input : request.inputs()) {
            Dataset dataset = new Dataset(DatasetFiles.find(input, request), request, Projection.of(List.of()));
            DatasetCheck check = of(dataset, request);
            check.run(warnings);
            dataset.root().warnings().forEach(warnings);
            check.faults.lines().forEach(line -> lines.add(isAlone ? line : Messages.location(input) + ": " + line));
        }
        if (!lines.isEmpty()) {
            String subject = isAlone ? Messages.location(request.inputs().get(0)) + " has " : "the datasets have ";
            throw new CheckException(subject + lines.size() + (lines.size() == 1 ? " fault:" : " faults:"), lines);
        }
    }

    private static DatasetCheck of(Dataset dataset, ReadRequest request) {
        Optional<Set<Long>> wanted =
                request.settings().find(LerobotOptions.EPISODES).map(Set::copyOf);
        Faults faults = new Faults();
        Map<Long, Episode> byIndex = new LinkedHashMap<>();
        for (Episode episode : dataset.episodes()) {
            if (byIndex.putIfAbsent(episode.index(), episode) != null) {
                faults.add(episode.index(), "the metadata lists it twice");
            }
        }
        List<Episode> listed = List.copyOf(byIndex.values());
        wanted.ifPresent(byIndex.keySet()::retainAll);
        return new DatasetCheck(dataset, listed, byIndex, wanted.isEmpty(), request.limits(), faults);
    }

    private void run(Consumer<String> warnings) {
        MetadataCheck metadata = new MetadataCheck(this);
        Optional<Set<Long>> tasks = metadata.checkTasks();
        try (StatsCheck stats = new StatsCheck(this)) {
            Map<Long, FrameCheck.Found> found = new FrameCheck(this, tasks, stats).run();
            metadata.checkEpisodes(found);
            stats.checkWhole();
        }
        info().cameras().keySet().forEach(camera -> new VideoCheck(this, camera, warnings).run());
    }

    Info info() {
        return dataset.info();
    }

    /** A path or a message, without the dataset's own folder. */
    String inside(String text) {
        Location root = dataset.root().location();
        return text.replace(root.address() + "/", "").replace(root + "/", "");
    }

    /** Why a file could not be read. */
    String failure(String file, SluiceException e) {
        String path = inside(file);
        String message = inside(String.valueOf(e.getMessage()));
        return message.contains(path) ? message : path + ": " + message;
    }
}
