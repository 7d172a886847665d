/** Encodes columns in bulk, and lets parquet-java lay the pages out in a file. */
@NullMarked
package io.sluice.writer.parquet.internal;

import org.jspecify.annotations.NullMarked;
