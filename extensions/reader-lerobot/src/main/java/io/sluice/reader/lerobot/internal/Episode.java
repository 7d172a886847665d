package io.sluice.reader.lerobot.internal;

import java.io.Serializable;

/**
 * One episode of the metadata.
 *
 * @param row its place there
 * @param dataFile where the metadata says that its frames are, which may be stale
 */
record Episode(int row, long index, long length, String dataFile) implements Serializable {
    /** Whether one read can fetch the frames of both and no others. */
    boolean isFollowedBy(Episode next) {
        return dataFile.equals(next.dataFile) && index + 1 == next.index;
    }
}
