/** The Parquet reader's options. */
@NullMarked
package io.sluice.reader.parquet;

import org.jspecify.annotations.NullMarked;
