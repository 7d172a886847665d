/** What a plugin implements, and what core hands it. Plugins are found by {@code ServiceLoader}. */
@NullMarked
package io.sluice.spi;

import org.jspecify.annotations.NullMarked;
