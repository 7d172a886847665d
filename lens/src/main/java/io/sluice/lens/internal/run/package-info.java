/** The plan of a stream of chunks, which core runs. Not API. */
@NullMarked
package io.sluice.lens.internal.run;

import org.jspecify.annotations.NullMarked;
