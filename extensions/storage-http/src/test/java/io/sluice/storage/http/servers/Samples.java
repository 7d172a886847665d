package io.sluice.storage.http.servers;

import com.google.common.collect.ImmutableMap;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

public final class Samples {
    /** Written by the {@code lerobot} library: 3 episodes of 4, 6 and 5 frames. */
    public static final Path CUBES = Stream.of("../reader-lerobot", "../extensions/reader-lerobot")
            .map(Path::of)
            .filter(Files::isDirectory)
            .findFirst()
            .orElseThrow()
            .resolve("src/test/resources/cubes");

    private Samples() {}

    /** Rows with an {@code episode_id} from a number on, and a {@code video} of random bytes. */
    public static Pipeline episodes(int first, int count, int videoBytes) {
        Random random = new Random(first);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (long id = first; id < first + count; id++) {
            byte[] video = new byte[videoBytes];
            random.nextBytes(video);
            rows.add(ImmutableMap.of("episode_id", id, "video", video, "note", "take " + id));
        }
        return Sluice.fromRows(rows);
    }

    public static List<Long> ids(Pipeline pipeline) {
        return pipeline.materialize().stream()
                .map(row -> row.getLong("episode_id"))
                .toList();
    }

    public static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    public static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                write(to.resolve(from.relativize(file)), Files.readAllBytes(file));
            }
        }
    }

    /** Another JVM on this class path. */
    public static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
