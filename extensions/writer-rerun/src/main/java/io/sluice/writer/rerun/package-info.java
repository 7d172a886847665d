/** The options of Rerun's recordings. */
@NullMarked
package io.sluice.writer.rerun;

import org.jspecify.annotations.NullMarked;
