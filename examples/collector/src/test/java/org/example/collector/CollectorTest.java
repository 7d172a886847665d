package org.example.collector;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.sluice.Sluice;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectorTest {
    @Test
    void aRestartKeepsTheShardsThatWereRolled(@TempDir Path dir) {
        Path folder = dir.resolve("readings");

        assertThrows(
                NumberFormatException.class,
                () -> Collector.collect(Stream.of("a 1", "a 2", "a 3", "a crash"), folder, 2));
        Collector.collect(Stream.of("b 4"), folder, 2);

        assertEquals(
                List.of(1.0, 2.0, 4.0),
                Sluice.read(folder).stream(Collector.Reading.class)
                        .map(Collector.Reading::value)
                        .toList());
    }
}
