/** ROS's raw and depth images, as pictures that other programs open. */
@NullMarked
package io.sluice.reader.mcap.internal.image;

import org.jspecify.annotations.NullMarked;
