/** Pictures and depth, for readers of episodes. Nothing else in core depends on this package. */
@NullMarked
package io.sluice.episodes;

import org.jspecify.annotations.NullMarked;
