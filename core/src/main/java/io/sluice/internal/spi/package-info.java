/** What stands behind the SPI itself: finding plugins, and the plain implementations that its factories give. */
@NullMarked
package io.sluice.internal.spi;

import org.jspecify.annotations.NullMarked;
