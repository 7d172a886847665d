/** Plans and their runs: steps, the optimizer, the scheduler and its threads, and feeding a writer. */
@NullMarked
package io.sluice.internal.engine;

import org.jspecify.annotations.NullMarked;
