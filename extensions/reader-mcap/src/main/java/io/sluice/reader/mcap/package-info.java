/** Reads MCAP recordings and ROS bags. */
@NullMarked
package io.sluice.reader.mcap;

import org.jspecify.annotations.NullMarked;
