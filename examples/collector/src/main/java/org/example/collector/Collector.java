package org.example.collector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.RollOptions;
import io.sluice.Sluice;
import io.sluice.TableWriter;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** Stores each line of standard input, such as {@code door 0.5}, in the folder that the argument names. */
public final class Collector {
    record Reading(Instant at, String sensor, double value) {}

    private Collector() {}

    public static void main(String[] args) {
        collect(new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines(), Path.of(args[0]), 100_000);
    }

    /** A kill loses at most a minute of lines, and the next start adds to what is there. */
    static void collect(Stream<String> lines, Path folder, int rowsPerShard) {
        try (TableWriter<Reading> readings = Sluice.newWriter(
                folder,
                Reading.class,
                RollOptions.rollRows(rowsPerShard),
                RollOptions.rollEvery(Duration.ofMinutes(1)))) {
            lines.map(line -> line.split(" ", 2))
                    .forEach(words -> readings.add(new Reading(Instant.now(), words[0], Double.parseDouble(words[1]))));
            readings.commit();
        }
    }
}
