package io.sluice.reader.lerobot;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes small datasets. Episode n has n + 1 frames, and takes turns through the tasks. */
final class Datasets {
    private Datasets() {}

    static void text(Path file, String singleQuoted) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, singleQuoted.replace('\'', '"'));
    }

    static void replace(Path file, String from, String to) throws IOException {
        text(file, Files.readString(file).replace(from.replace('\'', '"'), to));
    }

    @CanIgnoreReturnValue
    static Path version2(Path root, String version, int episodes, String... tasks) throws IOException {
        text(root.resolve("meta/info.json"), """
                {'codebase_version': '%s', 'fps': 30, 'robot_type': 'koch', 'chunks_size': 2, 'total_episodes': %d,
                 'data_path': 'data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet',
                 'video_path': 'videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4',
                 'features': {'action': {'dtype': 'float32', 'shape': [1]}, 'wrist': {'dtype': 'video', 'shape': [4, 4, 3]}}}
                """.formatted(version, episodes));
        text(
                root.resolve("meta/tasks.jsonl"),
                lines(tasks.length, n -> "{'task_index':%d,'task':'%s'}".formatted(n, tasks[n])));
        text(
                root.resolve("meta/episodes.jsonl"),
                lines(
                        episodes,
                        n -> "{'episode_index':%d,'tasks':['%s'],'length':%d}"
                                .formatted(n, tasks[n % tasks.length], n + 1)));
        if (version.equals("v2.1")) {
            text(
                    root.resolve("meta/episodes_stats.jsonl"),
                    lines(
                            episodes,
                            n -> "{'episode_index':%d,'stats':{'action':{'max':[%<d.5]}}}"
                                    .formatted(episodes - 1 - n)));
        }
        for (int episode = 0; episode < episodes; episode++) {
            List<Map<String, Object>> frames = new ArrayList<>();
            for (int frame = 0; frame <= episode; frame++) {
                frames.add(
                        ImmutableMap.of("action", List.of(frame + 0.5f), "task_index", (long) episode % tasks.length));
            }
            Sluice.fromRows(frames)
                    .writeParquet(root.resolve("data/chunk-%03d/episode_%06d.parquet".formatted(episode / 2, episode)));
        }
        return root;
    }

    /** Four episodes share each file. */
    static Path version3(Path root, int episodes) throws IOException {
        text(
                root.resolve("meta/info.json"),
                "{'codebase_version':'v3.0','fps':10,'data_path':'data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet'}");
        Sluice.fromRows(List.of(Map.of("task_index", 0L, "__index_level_0__", "wave")))
                .writeParquet(root.resolve("meta/tasks.parquet"));
        List<Map<String, Object>> metadata = new ArrayList<>();
        Map<Long, List<Map<String, Object>>> framesByFile = new HashMap<>();
        long index = 0;
        for (long n = 0; n < episodes; n++) {
            metadata.add(ImmutableMap.of(
                    "episode_index",
                    n,
                    "length",
                    n + 1,
                    "data/chunk_index",
                    0L,
                    "data/file_index",
                    n / 4,
                    "dataset_from_index",
                    index,
                    "dataset_to_index",
                    index + n + 1));
            for (long frame = 0; frame <= n; frame++) {
                // Nothing says that a file is in order.
                framesByFile
                        .computeIfAbsent(n / 4, unused -> new ArrayList<>())
                        .add(0, ImmutableMap.of("episode_index", n, "index", index++, "task_index", 0L));
            }
        }
        Sluice.fromRows(metadata).writeParquet(root.resolve("meta/episodes/chunk-000/file-000.parquet"));
        framesByFile.forEach((file, frames) ->
                Sluice.fromRows(frames).writeParquet(root.resolve("data/chunk-000/file-%03d.parquet".formatted(file))));
        return root;
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
    }
}
