/** The nodes of expressions, their parser, and the kernels that compute them. */
@NullMarked
package io.sluice.internal.expr;

import org.jspecify.annotations.NullMarked;
