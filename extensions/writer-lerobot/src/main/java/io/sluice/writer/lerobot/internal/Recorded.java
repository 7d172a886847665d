package io.sluice.writer.lerobot.internal;

import io.sluice.data.Type;
import io.sluice.writer.lerobot.internal.camera.Camera;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The episodes that one part gave one dataset.
 *
 * @param table the name of the provisional table of their frames
 * @param extents those of the features of numbers
 * @param hasOwnTimes whether the source's times say more than the frames' places do
 * @param tasks their texts, before any was renamed
 */
record Recorded(
        String table,
        Blueprint blueprint,
        List<Integer> lengths,
        Map<String, Extent> extents,
        Map<String, Camera.Reel> reels,
        boolean hasOwnTimes,
        Type timeType,
        Set<String> tasks)
        implements Serializable {
    long frames() {
        return lengths.stream().mapToLong(Integer::longValue).sum();
    }
}
