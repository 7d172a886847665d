package io.sluice.writer.parquet.internal;

import org.jspecify.annotations.Nullable;

/** The least and greatest value of a page, as Parquet stores them; both null if it has only nulls and NaNs. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Range(byte @Nullable [] min, byte @Nullable [] max, long nans) {
    static final Range NONE = new Range(null, null, 0);
}
