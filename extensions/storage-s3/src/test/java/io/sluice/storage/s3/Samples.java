package io.sluice.storage.s3;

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

final class Samples {
    private Samples() {}

    /** Rows with an {@code episode_id} from a number on, and a {@code video} of random bytes. */
    static Pipeline episodes(int first, int count, int videoBytes) {
        Random random = new Random(first);
        List<Map<String, Object>> rows = new ArrayList<>();
        for (long id = first; id < first + count; id++) {
            byte[] video = new byte[videoBytes];
            random.nextBytes(video);
            rows.add(ImmutableMap.of("episode_id", id, "video", video, "note", "take " + id));
        }
        return Sluice.fromRows(rows);
    }

    static List<Long> ids(Pipeline pipeline) {
        return pipeline.materialize().stream()
                .map(row -> row.getLong("episode_id"))
                .toList();
    }

    static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    /** Another JVM on this class path. */
    static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
}
