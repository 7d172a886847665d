package io.sluice.spi;

import io.sluice.Experimental;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Files on their way into a folder that may hold others. They are staged aside, so any number of writers can be at work,
 * and each takes its turn only to look at the folder and to publish.
 *
 * <pre>{@code
 * addition.hold();
 * Staging staging = addition.staging();
 * addition.release();
 * // Stage "/part-00000.parquet", for as long as that takes.
 * addition.hold();
 * boolean isPublished = addition.publish(Map.of("/part-00000.parquet", "/part-00007.parquet"), List.of());
 * }</pre>
 */
@Experimental
public interface Addition extends Closeable {
    /** Waits until no other writer is publishing, settles what a killed one left, and keeps others out if it can. */
    void hold() throws IOException;

    /** Lets other writers in again. */
    void release() throws IOException;

    /** Whether another writer has changed the folder since {@link #hold}, on a storage that cannot keep them out. */
    default boolean isOvertaken() throws IOException {
        return false;
    }

    /** The folder's absolute path or URL, without a final slash. It is known once the folder has been held. */
    String location();

    /** Where the files wait, which is never published itself. It is first asked for while the folder is held. */
    Staging staging() throws IOException;

    /**
     * Puts staged files in the held folder: all of them, or none.
     *
     * @param added for each staged name, its name in the folder, where there is no such file yet
     * @param replacing the files and companions that keep their staged names, and replace any old ones
     * @return false if another writer came between. Nothing has changed then, and it may be tried again
     */
    boolean publish(Map<String, String> added, List<String> replacing) throws IOException;

    /** Removes what was not published. */
    @Override
    void close() throws IOException;
}
