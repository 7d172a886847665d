/** Reads LeRobot datasets. */
@NullMarked
package io.sluice.reader.lerobot;

import org.jspecify.annotations.NullMarked;
