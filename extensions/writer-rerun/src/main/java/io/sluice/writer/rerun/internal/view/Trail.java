package io.sluice.writer.rerun.internal.view;

import com.google.common.collect.Iterables;
import io.sluice.data.Column;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evenly spaced samples of any number of positions, with the first and the last. */
final class Trail {
    private static final int MOST_POINTS = 4096;

    private final List<List<Float>> points = new ArrayList<>();
    private @Nullable List<Float> last;
    private long stride = 1;
    private long seen;

    void add(Column positions) {
        long first = seen;
        seen += positions.size();
        for (long next = roundUp(first); next < seen; next = roundUp(next + 1)) {
            pointAt(positions, (int) (next - first)).ifPresent(points::add);
            if (points.size() == MOST_POINTS) {
                for (int i = 0; i < MOST_POINTS / 2; i++) {
                    points.set(i, points.get(2 * i));
                }
                points.subList(MOST_POINTS / 2, MOST_POINTS).clear();
                stride *= 2;
            }
        }
        if (positions.size() > 0) {
            pointAt(positions, positions.size() - 1).ifPresent(point -> last = point);
        }
    }

    private long roundUp(long row) {
        return (row + stride - 1) / stride * stride;
    }

    private static Optional<List<Float>> pointAt(Column positions, int row) {
        if (!(positions.get(row) instanceof List<?> values) || values.size() != 3) {
            return Optional.empty();
        }
        List<Float> point = values.stream()
                .map(value -> value instanceof Number number ? number.floatValue() : Float.NaN)
                .toList();
        return point.stream().allMatch(Float::isFinite) ? Optional.of(point) : Optional.empty();
    }

    List<List<Float>> points() {
        boolean lacksLast = last != null && !last.equals(Iterables.getLast(points, null));
        return Stream.concat(points.stream(), Stream.ofNullable(lacksLast ? last : null))
                .toList();
    }

    /** The longest side of the box around it. */
    double extent() {
        List<List<Float>> all = points();
        double longest = 0;
        for (int axis = 0; axis < 3; axis++) {
            int own = axis;
            DoubleSummaryStatistics range =
                    all.stream().mapToDouble(point -> point.get(own)).summaryStatistics();
            longest = Math.max(longest, range.getMax() - range.getMin());
        }
        return longest;
    }
}
