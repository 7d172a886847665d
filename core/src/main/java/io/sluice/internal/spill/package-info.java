/** Rows that wait: in memory while the budget has room, and else in a temporary file. */
@NullMarked
package io.sluice.internal.spill;

import org.jspecify.annotations.NullMarked;
