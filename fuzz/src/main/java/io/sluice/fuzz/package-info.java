/** Feeds arbitrary bytes to each parser. */
@NullMarked
package io.sluice.fuzz;

import org.jspecify.annotations.NullMarked;
