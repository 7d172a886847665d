/** The frames and messages of a recording. Not API. */
@NullMarked
package io.sluice.writer.rerun.internal.file;

import org.jspecify.annotations.NullMarked;
