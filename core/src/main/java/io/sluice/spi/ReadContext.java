package io.sluice.spi;

import io.sluice.DataException;
import io.sluice.internal.spi.StandaloneContext;
import java.util.function.IntToLongFunction;

/** A reader's link to the run, for one call of {@link BlockStream#next}. Only the calling thread may use it. */
public interface ReadContext {
    /** A context for reading a shard outside a pipeline: one thread, logged warnings, and bad records as errors. */
    static ReadContext standalone() {
        return new StandaloneContext();
    }

    /** The most rows that the block should have; at least 1. */
    int rowsWanted();

    Workers workers();

    /** Tells the user of a choice that had to be made. Core adds the file's name and drops repeats. */
    void warn(String message);

    /**
     * Reports a malformed record. If this returns, the user asked to skip such records, and the reader goes on without it.
     *
     * @throws DataException otherwise
     */
    void reject(BadRow row);

    /** Counts a malformed record that an option of the reader's own has it go on without. */
    void skip(BadRow row);

    /** Reports what the block's values say about their types. Only an {@link InferringFormat} calls this. */
    void observe(Shape evidence);

    /** Tells the line of each row of the block. Core asks at once or not at all, and only to word an error. */
    default void locate(int rowCount, IntToLongFunction lineOfRow) {}
}
