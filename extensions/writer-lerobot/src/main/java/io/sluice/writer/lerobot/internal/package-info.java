/** The LeRobot writer. Not API. */
@NullMarked
package io.sluice.writer.lerobot.internal;

import org.jspecify.annotations.NullMarked;
