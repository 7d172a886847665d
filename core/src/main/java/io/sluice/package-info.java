/** The facade: {@link io.sluice.Sluice} starts a {@link io.sluice.Pipeline}, configured by typed settings. */
@NullMarked
package io.sluice;

import org.jspecify.annotations.NullMarked;
