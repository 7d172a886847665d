package io.sluice.spi;

import java.io.IOException;
import java.util.List;

/**
 * The four things that a storage must do to be written to. {@link Staging#of} builds the rest on them. Files are named as
 * in a {@link Staging}: a file's final location is the output's, without a final slash, and then its name.
 *
 * <pre>{@code
 * public Staging stage(String location, Staging.Terms terms) throws IOException {
 *     return Staging.of(this, location, terms, new MyArea(location));
 * }
 * }</pre>
 */
public interface StagingArea {
    /** Starts a file that nobody else sees. */
    Draft create(String name) throws IOException;

    /** Opens a sealed file. It must stay readable if it is discarded meanwhile. */
    RandomAccess open(String name) throws IOException;

    /** Removes a file that was created and not published, whether or not it is sealed. */
    void discard(String name) throws IOException;

    /**
     * Puts sealed files in place of any of their names, and deletes others: all of it, or none.
     *
     * @param staged in the order in which they should appear
     * @param stale the files of the old output that the new one lacks
     */
    void publish(List<String> staged, List<String> stale) throws IOException;
}
