/** Arrow's IPC messages, read and written without Arrow's vectors. Not API: anything here may change in any release. */
@NullMarked
package io.sluice.support.arrow;

import org.jspecify.annotations.NullMarked;
