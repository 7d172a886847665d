/** Turns tables, episodes and bags into chunks without a mapping. Not API. */
@NullMarked
package io.sluice.writer.rerun.internal.table;

import org.jspecify.annotations.NullMarked;
