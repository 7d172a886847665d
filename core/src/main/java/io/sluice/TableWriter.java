package io.sluice;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Block;
import io.sluice.data.Schema;

/**
 * A write that rows are pushed to, for as long as they come, in steady memory. Any thread may call it.
 *
 * <pre>{@code
 * try (TableWriter<Event> events = Sluice.newWriter("events.parquet", Event.class)) {
 *     events.add(new Event("door", 1));
 *     events.commit();
 * }
 * }</pre>
 *
 * <p>Nothing shows at the output before {@link #commit}, unless it {@linkplain RollOptions rolls}. A row or block that does
 * not fit the schema is refused with a {@link DataException}, and the writer goes on without it. Any other failure ends the
 * writer, and what it had not published is gone.
 *
 * @param <T> what a row is
 */
public interface TableWriter<T> extends AutoCloseable {
    Schema schema();

    /** Copies a row. A column that it does not name is null. */
    void add(T row);

    /** Adds rows that have the schema's columns, in types that convert exactly. */
    void addBlock(Block block);

    /** Publishes the rows so far now, in a writer that rolls. */
    void roll();

    /** How many rows are in the output, where they outlast a kill. */
    long publishedRows();

    /** Verifies and publishes the rows, and closes the writer. The result counts those of every roll. */
    @CanIgnoreReturnValue
    WriteResult commit();

    /** Discards the rows that were not published. It throws the failure of a timed roll that no call has reported yet. */
    @Override
    void close();
}
