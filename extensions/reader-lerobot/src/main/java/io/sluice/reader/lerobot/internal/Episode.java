package io.sluice.reader.lerobot.internal;

import com.google.common.collect.DiscreteDomain;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.io.Serializable;
import java.util.List;

/**
 * One episode of the metadata.
 *
 * @param row its place there
 * @param dataFile where the metadata says that its frames are, which may be stale
 */
record Episode(int row, long index, long length, String dataFile) implements Serializable {
    /** Their indexes as the option {@code episodes} takes them, such as 0-4. */
    static List<String> rangesOf(List<Episode> episodes) {
        RangeSet<Long> indexes = TreeRangeSet.create();
        episodes.forEach(episode -> indexes.add(Range.singleton(episode.index).canonical(DiscreteDomain.longs())));
        return indexes.asRanges().stream()
                .map(range -> range.lowerEndpoint() + "-" + (range.upperEndpoint() - 1))
                .toList();
    }

    /** Whether one read can fetch the frames of both and no others. */
    boolean isFollowedBy(Episode next) {
        return dataFile.equals(next.dataFile) && index + 1 == next.index;
    }
}
