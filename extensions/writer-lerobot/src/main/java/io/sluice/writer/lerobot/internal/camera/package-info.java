/** A dataset's cameras, as videos or as columns of images. */
@NullMarked
package io.sluice.writer.lerobot.internal.camera;

import org.jspecify.annotations.NullMarked;
