package org.example.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sluice.Sluice;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrainingTest {
    @Test
    void findsTheWeights() {
        String rows = IntStream.range(0, 1000)
                .mapToObj(n ->
                        n % 16 / 16.0 + "," + (n >> 4) / 64.0 + "," + (3 * (n % 16 / 16.0) - 2 * ((n >> 4) / 64.0)))
                .collect(joining("\n", "x1,x2,y\n", "\n"));

        float[] weights = Training.fit(Sluice.readCsv(rows.getBytes(UTF_8)));

        assertEquals(3, weights[0], 0.01);
        assertEquals(-2, weights[1], 0.01);
    }
}
