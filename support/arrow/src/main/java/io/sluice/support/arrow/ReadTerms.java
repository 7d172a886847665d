package io.sluice.support.arrow;

import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import java.io.Serializable;
import java.util.Set;

/**
 * What to read of an IPC file or stream, and what to put up with.
 *
 * @param unordered the columns, or paths into them, whose categories need no order
 * @param allNullable whether to take every field for nullable, whatever it declares
 * @param allowMissingEnd whether a stream may end after any message
 * @param readsAhead whether all rows are likely to be read
 * @param readsUnions whether a union is read as a struct of its members, and not refused
 */
public record ReadTerms(
        Limits limits,
        Projection projection,
        Set<String> unordered,
        boolean allNullable,
        boolean allowMissingEnd,
        boolean readsAhead,
        boolean readsUnions)
        implements Serializable {
    /** Some columns of a sound file or stream. */
    public static ReadTerms of(Limits limits, Projection projection) {
        return new ReadTerms(limits, projection, Set.of(), false, false, false, false);
    }
}
