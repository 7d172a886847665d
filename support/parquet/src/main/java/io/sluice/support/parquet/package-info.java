/** What the Parquet reader and writer share. Not API: anything here may change in any release. */
@NullMarked
package io.sluice.support.parquet;

import org.jspecify.annotations.NullMarked;
