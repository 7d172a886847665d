/** Cuts MP4 files without decoding them. Not API. */
@NullMarked
package io.sluice.writer.rerun.internal.mp4;

import org.jspecify.annotations.NullMarked;
