package io.sluice.spi;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.internal.spi.Pruner;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A user's filter, as far as a reader needs it: to skip rows by a summary of them, or by a few columns. */
public interface RowFilter extends Serializable {
    /** A filter that skips nothing. */
    static RowFilter none() {
        return Pruner.NONE;
    }

    /** The columns, or dotted paths into structs, whose summaries can help. */
    Set<String> columns();

    /**
     * False only if no row of a run can pass.
     *
     * @param summaries what is known of the run, for any of the {@link #columns()}
     */
    boolean mayMatch(Map<String, Summary> summaries);

    /**
     * The rows that can pass, so that a reader need not decode the rest; or empty if these values rule nothing out.
     *
     * @param values equally long columns, for any of the {@link #columns()}
     */
    Optional<Bits> rowsThatMayMatch(Map<String, Column> values);

    /**
     * What is known of one column in a run of rows. NaN may be there whatever the bounds say.
     *
     * @param bounds two rows, one at or below every value and one at or above; or null if unknown
     * @param dictionary every value that occurs, and perhaps more; or null if unknown
     * @param values rules single values out, as a Bloom filter does; or null if nothing can
     */
    record Summary(
            boolean mayHaveNull,
            boolean mayHaveValue,
            @Nullable Column bounds,
            @Nullable Column dictionary,
            @Nullable ValueSet values) {
        public Summary(
                boolean mayHaveNull, boolean mayHaveValue, @Nullable Column bounds, @Nullable Column dictionary) {
            this(mayHaveNull, mayHaveValue, bounds, dictionary, null);
        }
    }

    /** The values of a run, and perhaps more. It is asked only about those that a filter looks for and bounds allow. */
    interface ValueSet {
        /** The type in which the reader gives the column. */
        Type type();

        /**
         * False only if no value of the run is equal to this one. The two zeros of floats are equal.
         *
         * @param value one row of the {@link #type()}, neither null nor NaN
         */
        boolean mayContain(Column value);
    }
}
