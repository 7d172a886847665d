package io.sluice.episodes;

import io.sluice.Experimental;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.episodes.Cutter;
import java.io.Closeable;
import java.io.IOException;

/** Finds the episodes in rows, each of which is an episode or a frame. One thread calls it. */
@Experimental
public interface EpisodeCutter extends Closeable {
    /**
     * Starts on blocks of one schema.
     *
     * @param settings those of {@link io.sluice.RobotOptions} and {@link EpisodeOptions}
     * @param memoryBytes how much may wait in memory to be trimmed; the rest waits in a temporary file
     */
    static EpisodeCutter of(Schema schema, Settings settings, long memoryBytes, EpisodeSink sink) {
        return new Cutter(schema, settings, memoryBytes, sink);
    }

    /** Whether a row is a frame, so that an episode may go on in rows that come elsewhere. */
    boolean takesFrames();

    void write(Block block) throws IOException;

    /** Ends the last episode. Returns how many were left out, since they had no frame, or none that was not idle. */
    long finish() throws IOException;
}
