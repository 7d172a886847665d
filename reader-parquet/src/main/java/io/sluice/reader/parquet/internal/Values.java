package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import org.jspecify.annotations.Nullable;

/** Gathers the values of one leaf, page by page, into a column. Nulls take their places at the end. */
abstract sealed class Values permits BooleanValues, FixedValues, ByteArrayValues {
    static Values of(Node leaf, OpenFile file) {
        if (leaf.type().kind() == Kind.BOOLEAN) {
            return new BooleanValues();
        }
        int width = LeafTypes.widthOf(leaf.stored());
        return width == 0 ? new ByteArrayValues(leaf) : new FixedValues(leaf, width, file.limits(), file.leafCount());
    }

    /** Begins a column that will have about this many slots. */
    abstract void begin(int slots);

    abstract void setDictionary(PageBuffer page, int count);

    /** Whether the dictionary has taken over the array of its page. */
    boolean keepsDictionaryPage() {
        return false;
    }

    abstract void addPlain(PageBuffer page, int count);

    abstract void addIndexed(RleBitPackingHybridDecoder indexes, int count);

    /** The values so far, spread over the slots that the validity marks. */
    abstract Column finish(int slots, @Nullable Bits validity);

    /** The bytes of the values so far that their count does not tell. */
    long weight() {
        return 0;
    }

    /** The most that one index adds to the {@link #weight}. */
    int heaviestEntry() {
        return 0;
    }

    /** Gives back what was borrowed. */
    void release() {}

    /** Whether an array should be cut down: a block is charged for its values, not for the room around them. */
    static boolean isMostlyEmpty(int capacity, int used) {
        return capacity > 2L * used + 1024;
    }

    static DataException noDictionary() {
        return Footer.corrupt("a page refers to a dictionary that is not there");
    }

    /** The slot after the last null before {@code end}, or 0: where the run of values that ends there starts. */
    static int runStart(Bits validity, int end, boolean ofValues) {
        long flip = ofValues ? -1L : 0L;
        for (int index = (end - 1) >> 6; index >= 0; index--) {
            long others = validity.word(index) ^ flip;
            if (index == (end - 1) >> 6) {
                others &= -1L >>> (63 - ((end - 1) & 63));
            }
            if (others != 0) {
                return 64 * index + 64 - Long.numberOfLeadingZeros(others);
            }
        }
        return 0;
    }
}
