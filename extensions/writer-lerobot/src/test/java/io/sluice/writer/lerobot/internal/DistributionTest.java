package io.sluice.writer.lerobot.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DistributionTest {
    private static Map<String, double[]> of(double[] numbers, long room) {
        Extent extent = new Extent(2);
        extent.add(numbers);
        Distribution distribution = new Distribution(numbers.length / 2, numbers.length / 2, extent, room);
        distribution.add(numbers);
        return distribution.statistics();
    }

    @Test
    void aHistogramComesWithinABinOfTheExactQuantiles() {
        double[] numbers =
                new Random(1).doubles(100_000, -1, 1).map(x -> x * x * x).toArray();
        Map<String, double[]> binned = of(numbers, 2000);
        of(numbers, numbers.length)
                .forEach((name, exact) ->
                        assertThat(binned.get(name)).as(name).containsExactly(exact, within(2.0 / 1000)));
    }

    @Test
    void whatIsNotFiniteIsLeftOut() {
        Map<String, double[]> statistics =
                of(new double[] {1, Double.NaN, Double.NEGATIVE_INFINITY, Double.NaN, 3, Double.NaN}, 100);
        assertThat(statistics.get("mean")).containsExactly(2, 0);
        assertThat(statistics.get("min")).containsExactly(1, 0);
    }
}
