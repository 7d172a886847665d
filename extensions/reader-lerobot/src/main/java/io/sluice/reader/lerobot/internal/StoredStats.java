package io.sluice.reader.lerobot.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.support.bytes.JsonNodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statistics that a dataset states for one feature, each as a flat list. One that is absent is empty. */
final class StoredStats {
    static final List<String> NAMES = List.of("min", "max", "mean", "std", "count");

    private static final double FLOAT32_ROUNDING = 0x1p-24;
    private static final double LEAST_ERROR = 1e-5;

    private final double[] min;
    private final double[] max;
    private final double[] mean;
    private final double[] std;
    private final double[] count;

    /** Takes each statistic by its name, as nested lists or as JSON. */
    StoredStats(Function<String, @Nullable Object> statistics) {
        min = numbersIn(statistics.apply("min")).toArray();
        max = numbersIn(statistics.apply("max")).toArray();
        mean = numbersIn(statistics.apply("mean")).toArray();
        std = numbersIn(statistics.apply("std")).toArray();
        count = numbersIn(statistics.apply("count")).toArray();
    }

    private static DoubleStream numbersIn(@Nullable Object value) {
        if (value instanceof JsonNode json) {
            return json.isValueNode()
                    ? DoubleStream.of(json.isNumber() || json.isBoolean() ? json.asDouble() : Double.NaN)
                    : JsonNodes.values(json).flatMapToDouble(StoredStats::numbersIn);
        }
        if (value instanceof List<?> list) {
            return list.stream().flatMapToDouble(item -> item == null ? DoubleStream.of(Double.NaN) : numbersIn(item));
        }
        if (value instanceof Boolean flag) {
            return DoubleStream.of(flag ? 1 : 0);
        }
        return value instanceof Number number ? DoubleStream.of(number.doubleValue()) : DoubleStream.empty();
    }

    boolean isAbsent() {
        return Stream.of(min, max, mean, std).allMatch(values -> values.length == 0);
    }

    double[] mean() {
        return mean;
    }

    /** Version 2.0 has none. */
    OptionalLong count() {
        return count.length == 0 ? OptionalLong.empty() : OptionalLong.of((long) count[0]);
    }

    /**
     * How they differ from the real ones, which may be kept for each number or along the last axis.
     *
     * @param summed the most frames that a writer adds up at once; LeRobot does that in float32, one after another
     */
    List<String> differences(Moments frames, int lastAxis, long summed) {
        int width = mean.length == frames.size() ? frames.size() : lastAxis;
        Optional<String> wrongSize = wrongSize(width);
        if (wrongSize.isPresent()) {
            return List.of(wrongSize.get());
        }
        Moments real = frames.along(width);
        double error = LEAST_ERROR + FLOAT32_ROUNDING * summed * frames.size() / width;
        Map<String, String> differences = new LinkedHashMap<>();
        if (count().orElse(frames.count(0)) != frames.count(0)) {
            differences.put("count", "count is " + count().getAsLong() + ", not " + frames.count(0));
        }
        for (int place = 0; place < width; place++) {
            double scale = Math.max(Math.abs(real.min(place)), Math.abs(real.max(place))) + Float.MIN_NORMAL;
            double variance = real.variance(place);
            // A variance from the mean of squares has the errors of both its terms.
            double stdError = Math.sqrt(variance + 3 * error * scale * scale) - Math.sqrt(variance);
            compare("min", min, place, real.min(place), LEAST_ERROR * scale, differences);
            compare("max", max, place, real.max(place), LEAST_ERROR * scale, differences);
            compare("mean", mean, place, real.mean(place), error * scale, differences);
            compare("std", std, place, Math.sqrt(variance), 2.5 * stdError, differences);
        }
        return List.copyOf(differences.values());
    }

    private static void compare(
            String name, double[] stated, int place, double real, double tolerance, Map<String, String> differences) {
        if (!(Math.abs(stated[place] - real) <= tolerance)) {
            differences.computeIfAbsent(
                    name,
                    unused -> name + (stated.length > 1 ? "[" + place + "]" : "") + " is "
                            + Faults.number(stated[place]) + ", not " + Faults.number(real));
        }
    }

    private Optional<String> wrongSize(int width) {
        List<double[]> all = List.of(min, max, mean, std);
        return IntStream.range(0, all.size())
                .filter(i -> all.get(i).length != width)
                .mapToObj(i -> NAMES.get(i) + " has " + all.get(i).length + " values, not " + width)
                .findFirst();
    }

    /** What no pictures in colour could give. */
    Optional<String> impossibleForPictures() {
        return wrongSize(Math.max(1, mean.length))
                .or(() -> IntStream.range(0, mean.length)
                        .filter(channel -> !isPossible(channel))
                        .mapToObj(channel -> "channel " + channel + " has min " + Faults.number(min[channel])
                                + ", mean " + Faults.number(mean[channel])
                                + ", max " + Faults.number(max[channel]) + " and std " + Faults.number(std[channel])
                                + ", and colours count from 0 to 1")
                        .findFirst());
    }

    private boolean isPossible(int channel) {
        // LeRobot sums millions of pixels in float32, so its mean may lie well outside their range.
        return min[channel] <= max[channel]
                && mean[channel] >= 0
                && mean[channel] <= 2 * max[channel]
                && std[channel] >= 0
                && min[channel] >= 0
                && max[channel] <= 1 + LEAST_ERROR;
    }
}
