/** Rows as robot episodes. */
@NullMarked
package io.sluice.internal.episodes;

import org.jspecify.annotations.NullMarked;
