/** Steps over all the rows, as a training set needs them: distinct, shuffled, sampled and in batches. */
@NullMarked
package io.sluice.internal.training;

import org.jspecify.annotations.NullMarked;
