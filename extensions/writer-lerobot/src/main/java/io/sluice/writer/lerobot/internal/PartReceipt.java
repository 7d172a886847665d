package io.sluice.writer.lerobot.internal;

import io.sluice.spi.Sink;
import java.util.List;
import java.util.Map;

/**
 * What one part staged.
 *
 * @param byRoot for the folder of each split that got an episode
 * @param edges the names of its first and last episode, if its rows were frames
 * @param leftOut the episodes without a frame to keep
 */
record PartReceipt(Map<String, Recorded> byRoot, List<String> edges, long trimmedFrames, long leftOut, long resumed)
        implements Sink.Receipt {
    @Override
    public long rows() {
        return byRoot.values().stream().mapToLong(Recorded::frames).sum();
    }
}
