/** Names and values as users type them. */
@NullMarked
package io.sluice.internal.options;

import org.jspecify.annotations.NullMarked;
