/** Chunks as Rerun's record batches, and back. Not API. */
@NullMarked
package io.sluice.writer.rerun.internal.chunk;

import org.jspecify.annotations.NullMarked;
