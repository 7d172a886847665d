package io.sluice.writer.parquet.internal;

/**
 * When a chunk gives its dictionary up, and goes on in plain encoding.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#DICTIONARY">Dictionary Encoding</a>
 */
final class DictionaryFallbackPolicy {
    /** After this many values of a page, a dictionary that has hardly met a repeat is given up. */
    static final int TRIAL_VALUES = 8 << 10;

    private static final int LARGEST_DICTIONARY = 1 << 20;

    /** Indexes of up to a byte always cost less than repeats do. */
    private static final int FEW_ENTRIES = 256;

    private DictionaryFallbackPolicy() {}

    /** Whether to give up in the middle of a page, some of whose values have made new entries. */
    static boolean givesUp(long dictionaryBytes, int values, int newEntries) {
        return dictionaryBytes > LARGEST_DICTIONARY || (values >= TRIAL_VALUES && newEntries > values - values / 16);
    }

    /** Whether, at the end of a page, its new entries and its indexes are smaller than its plain values. */
    static boolean pays(long newEntryBytes, int entries, int values, long plainBytes) {
        return newEntryBytes + (long) values * RleBitPackingHybridEncoder.widthOf(entries) / Byte.SIZE < plainBytes;
    }

    /**
     * The most entries for a chunk of numbers that has one page. A codec spends nothing on a value's first use beyond the
     * value, where a dictionary spends an index too.
     */
    static int mostEntriesOfOnlyPage(int values, boolean isCompressed) {
        return isCompressed ? Math.max(FEW_ENTRIES, values * 2 / 5) : Integer.MAX_VALUE;
    }
}
