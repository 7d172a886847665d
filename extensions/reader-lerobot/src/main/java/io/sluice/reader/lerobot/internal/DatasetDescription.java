package io.sluice.reader.lerobot.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.spi.Description;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.support.bytes.Amounts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a dataset's {@code meta} folder tells, of which only {@code info.json} must be there. */
final class DatasetDescription {
    private static final int MOST_FEATURES = 30;
    private static final int MOST_CAMERAS = 10;
    private static final int MOST_TASKS = 6;

    private DatasetDescription() {}

    static Description of(String input, ReadRequest request) {
        DatasetFiles root = DatasetFiles.find(input, request);
        JsonNode json = root.json(DatasetFiles.INFO, request.limits()).orElseThrow();
        Info info = root.parse(json);
        String name = Messages.location(input);
        String version = json.path("codebase_version").asText();
        List<String> facts = new ArrayList<>(List.of("LeRobot " + version));
        Description.Builder tree = Description.builder().text("input", name).text("version", version);
        Stream.ofNullable(info.robotType()).forEach(robot -> {
            tree.text("robot_type", robot);
            facts.add(robot);
        });

        Optional<Dataset> dataset = Metadata.isIn(root, info)
                ? Optional.of(new Dataset(root, request, Projection.of(List.of())))
                : Optional.empty();
        Optional<List<Episode>> episodes = dataset.map(Dataset::episodes);
        long count = episodes.map(all -> (long) all.size()).orElse(info.statedEpisodes());
        long frames = episodes.map(
                        all -> all.stream().mapToLong(Episode::length).sum())
                .orElse(json.path("total_frames").asLong());
        facts.add(Amounts.count(count, "episode")
                + (count < info.statedEpisodes() ? " of " + Amounts.count(info.statedEpisodes()) : ""));
        facts.add(Amounts.count(frames, "frame") + " at "
                + BigDecimal.valueOf(info.fps()).stripTrailingZeros().toPlainString() + " Hz");
        tree.count("episodes", count).count("frames", frames).real("fps", info.fps());

        List<Description> features = new ArrayList<>();
        List<Description> cameras = new ArrayList<>();
        info.features().forEach((key, feature) -> {
            if (feature.isCamera()) {
                cameras.add(camera(key, feature, info));
            } else {
                features.add(line("feature", key, feature)
                        .texts("names", feature.names())
                        .build());
            }
        });
        tree.children("features", Description.atMost(MOST_FEATURES, features))
                .children("cameras", Description.atMost(MOST_CAMERAS, cameras));
        dataset.filter(Dataset::hasTasks).ifPresent(found -> {
            List<Description> tasks = new TreeMap<>(found.tasks())
                    .entrySet().stream()
                            .map(task -> Description.builder()
                                    .text("task", task.getValue())
                                    .count("task_index", task.getKey())
                                    .build())
                            .toList();
            tree.children("tasks", Description.atMost(MOST_TASKS, tasks));
            facts.add(Amounts.count(tasks.size(), "task"));
        });

        if (dataset.isPresent()) {
            tree.texts("read_options", readOptions(dataset.get(), facts));
        } else {
            facts.add("but its list of episodes is missing");
        }
        return tree.title(name + ": " + String.join(", ", facts)).build();
    }

    private static Description.Builder line(String kind, String name, FeatureInfo feature) {
        return Description.builder()
                .text(kind, name)
                .text("type", feature.dtype())
                .text("shape", feature.shape().stream().map(String::valueOf).collect(joining(", ", "(", ")")));
    }

    private static Description camera(String name, FeatureInfo feature, Info info) {
        return line("camera", name, feature)
                .text("codec", feature.codec() + (info.depthScales().containsKey(name) ? " (depth)" : ""))
                .real("fps", info.cameras().getOrDefault(name, info.fps()))
                .build();
    }

    /** A copy may hold only some episodes, or only their metadata. The facts then say so. */
    private static List<String> readOptions(Dataset dataset, List<String> facts) {
        List<Episode> all = dataset.episodes();
        List<Episode> present = FrameSearch.folderOf(dataset)
                .map(folder -> Set.copyOf(Metadata.parquetBelow(folder)))
                // Where files are shared, the metadata may name the wrong one.
                .map(files -> all.stream()
                        .filter(episode ->
                                dataset.info().sharesFiles() ? !files.isEmpty() : files.contains(episode.dataFile()))
                        .toList())
                .orElse(all);
        List<String> options = new ArrayList<>();
        if (present.size() < all.size()) {
            facts.add("but the frames of " + Amounts.count(all.size() - present.size(), "episode") + " are missing");
        }
        options.add(
                present.isEmpty()
                        ? "columnsToRead=episode_index,length"
                                + (dataset.metadata().schema().indexOf("tasks") < 0 ? "" : ",tasks")
                        : "table=true");
        List<Episode> read = present.isEmpty() ? all : present;
        if (!read.isEmpty() && read.size() < Math.max(all.size(), dataset.info().statedEpisodes())) {
            options.add("episodes=" + String.join(",", Episode.rangesOf(read)));
        }
        return options;
    }
}
