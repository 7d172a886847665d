/** Expressions, which are computed on whole columns. */
@NullMarked
package io.sluice.expr;

import org.jspecify.annotations.NullMarked;
