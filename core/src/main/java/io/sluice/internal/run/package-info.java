/** Threads, and the ordered, bounded, parallel reading of a stream. */
@NullMarked
package io.sluice.internal.run;

import org.jspecify.annotations.NullMarked;
