package io.sluice.writer.rerun.internal.table;

import com.google.common.math.LongMath;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** When some rows are, on one or more timelines. The first is the one to look at. */
record Times(List<Timeline> timelines, List<Column> columns) {
    static Times of(Timeline timeline, long[] times) {
        return new Times(List.of(timeline), List.of(Numbers.of(times)));
    }

    int size() {
        return columns.get(0).size();
    }

    Times take(int[] rows) {
        return new Times(
                timelines, columns.stream().map(column -> column.take(rows)).toList());
    }

    Times slice(int from, int to) {
        return new Times(
                timelines,
                columns.stream().map(column -> column.slice(from, to)).toList());
    }

    /** The same rows on more timelines. */
    Times and(Times others) {
        return new Times(
                Stream.concat(timelines.stream(), others.timelines.stream()).toList(),
                Stream.concat(columns.stream(), others.columns.stream()).toList());
    }

    /**
     * The times of a video's pictures over these frames. If there are as many, they are the frames'.
     *
     * @param offsets the nanoseconds from the video's start to each picture
     */
    Times spread(long[] offsets) {
        if (offsets.length == size()) {
            return this;
        }
        int[] rows = new int[offsets.length];
        if (timelines.get(0).type() == TimeType.SEQUENCE) {
            Arrays.setAll(rows, picture -> (int) ((long) picture * size() / rows.length));
            return take(rows);
        }
        FixedColumn frames = (FixedColumn) columns.get(0);
        long[] times = LongStream.of(offsets)
                .map(offset -> LongMath.saturatedAdd(frames.getLong(0), offset))
                .toArray();
        for (int picture = 0, row = 0; picture < rows.length; picture++) {
            while (row + 1 < size() && frames.getLong(row + 1) <= times[picture]) {
                row++;
            }
            rows[picture] = row;
        }
        List<Column> spread = new ArrayList<>(take(rows).columns);
        spread.set(0, Numbers.of(times));
        return new Times(timelines, spread);
    }
}
