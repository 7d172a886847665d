package io.sluice.support.arrow;

/**
 * How an array's values lie in its buffers.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#buffer-listing-for-each-layout">Buffer Listing for Each Layout</a>
 */
enum Layout {
    NULL(0),
    BOOLEAN(2),
    FIXED(2),
    VARIABLE(3),
    /** Each batch says how many buffers of data follow these. */
    VIEW(2),
    LIST(2),
    LIST_VIEW(3),
    FIXED_LIST(1),
    STRUCT(1),
    SPARSE_UNION(1),
    DENSE_UNION(2),
    RUN_END_ENCODED(0),
    DICTIONARY(2);

    final int buffers;

    Layout(int buffers) {
        this.buffers = buffers;
    }

    /** A union's first buffer holds its type ids. That of any other layout is its validity. */
    boolean isUnion() {
        return this == SPARSE_UNION || this == DENSE_UNION;
    }
}
