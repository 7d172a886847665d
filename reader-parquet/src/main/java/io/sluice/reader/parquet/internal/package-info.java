/** Decodes Parquet pages in bulk, straight into columns. */
@NullMarked
package io.sluice.reader.parquet.internal;

import org.jspecify.annotations.NullMarked;
