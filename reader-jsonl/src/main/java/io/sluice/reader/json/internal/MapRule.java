package io.sluice.reader.json.internal;

import io.sluice.DataException;
import io.sluice.spi.Limits;

/**
 * Decides whether the keys of a field's objects are data, which makes it a map, or names, which make it a struct.
 *
 * <p>More rows can only add keys and shrink the smallest object. So what is a map in any part of the input is one in
 * the whole, and its keys can be forgotten from then on.
 */
final class MapRule {
    /** The size of the smallest object before any with a key was seen. */
    static final int NO_OBJECT = Integer.MAX_VALUE;

    private static final int MOST_MISSING_KEYS = 1_000;
    private static final int MOST_KEYS = Limits.DEFAULT.columns();

    /** Fields that may yet turn out to be keys of a map are not columns, so this many times more are borne. */
    private static final int UNDECIDED_FACTOR = 4;

    private MapRule() {}

    /** Takes the number of distinct keys in all the objects, and the number in the smallest that has any. */
    static boolean keysAreData(int distinctKeys, int fewestKeys) {
        return distinctKeys - fewestKeys > MOST_MISSING_KEYS || distinctKeys > MOST_KEYS;
    }

    /** Bounds the fields that are tracked. Core holds the final schema to the exact limit. */
    static void checkFields(Limits limits, int topLevel, int all) {
        try {
            limits.checkColumns(topLevel);
            if (all > MOST_KEYS) {
                limits.checkColumns(all / UNDECIDED_FACTOR);
            }
        } catch (DataException e) {
            throw new DataException(
                    e.getMessage() + ", or give an object whose keys are data a map or string type in dtypes", e);
        }
    }
}
