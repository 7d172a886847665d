/** The plugins. Not API. */
@NullMarked
package io.sluice.writer.rerun.internal;

import org.jspecify.annotations.NullMarked;
