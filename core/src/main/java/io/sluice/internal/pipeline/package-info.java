/** The pipeline's steps, and the runs that its operations start. */
@NullMarked
package io.sluice.internal.pipeline;

import org.jspecify.annotations.NullMarked;
