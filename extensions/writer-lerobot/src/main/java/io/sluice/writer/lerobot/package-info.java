/** Writes LeRobot datasets. */
@NullMarked
package io.sluice.writer.lerobot;

import org.jspecify.annotations.NullMarked;
