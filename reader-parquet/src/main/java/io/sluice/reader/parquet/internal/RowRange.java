package io.sluice.reader.parquet.internal;

/** Rows [from, to) of one row group. */
record RowRange(int rowGroup, long from, long to) {}
