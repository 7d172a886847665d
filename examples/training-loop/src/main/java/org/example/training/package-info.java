/** The input of a training loop: distinct rows, shuffled for each epoch, in batches of flat arrays. */
@NullMarked
package org.example.training;

import org.jspecify.annotations.NullMarked;
