/** Names and values as users type them. */
@NullMarked
package io.sluice.internal.base;

import org.jspecify.annotations.NullMarked;
