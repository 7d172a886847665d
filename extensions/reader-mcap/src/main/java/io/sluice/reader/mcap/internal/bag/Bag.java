package io.sluice.reader.mcap.internal.bag;

import io.sluice.DataException;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.spi.Input;
import java.io.Serializable;
import java.util.List;

/**
 * The files of one recording, in order.
 *
 * @param isInTimeOrder whether each file must carry on from the one before
 */
public record Bag(List<Input> files, boolean isInTimeOrder, List<String> warnings) implements Serializable {
    /** How far, in nanoseconds, the two sides of a split may lie apart or overlap. */
    static final long SEAM = 1_000_000_000;

    static Bag of(Input file) {
        return new Bag(List.of(file), false, List.of());
    }

    public Input first() {
        return files.get(0);
    }

    /** Sorting by time would shuffle two runs of a simulator's clock together. */
    public void checkOrder(Recording recording) {
        List<Recording.Times> times = recording.times();
        for (int i = 1; isInTimeOrder && i < times.size(); i++) {
            Recording.Times before = times.get(i - 1);
            long last = times.get(i).last();
            if (last < before.first() || last < before.last() - SEAM) {
                throw new DataException("the log time of its bag goes back from " + before.last() + " to "
                        + times.get(i).first() + " between two files; set joinFiles=false to read each file as a"
                        + " recording, or joinFiles=true to merge them by time");
            }
        }
    }
}
