package io.sluice.spi;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads the {@link Manifest#SUMMARY_FILE} of a format that has one, so that core can hold a folder to it. */
public interface SummaryReader {
    /**
     * What a summary lists.
     *
     * @param manifest the YAML of a {@link Manifest}, if Sluice wrote it
     * @param paths the shards, if another tool did
     */
    record Contents(Optional<String> manifest, List<String> paths) {}

    /** The contents are empty if the file is something else. */
    Contents read(RandomAccess summary) throws IOException;

    /** The number of rows that a shard itself states. */
    long rowsOf(RandomAccess shard) throws IOException;
}
