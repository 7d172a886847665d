/** The pipeline as users call it, which turns each call into a plan or a run. */
@NullMarked
package io.sluice.internal.facade;

import org.jspecify.annotations.NullMarked;
