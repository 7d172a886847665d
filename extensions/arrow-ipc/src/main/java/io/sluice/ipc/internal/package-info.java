/** The reader and the writer of Arrow IPC files and streams. */
@NullMarked
package io.sluice.ipc.internal;

import org.jspecify.annotations.NullMarked;
