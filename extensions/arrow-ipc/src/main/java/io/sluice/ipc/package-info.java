/** The options of Arrow IPC files and streams. */
@NullMarked
package io.sluice.ipc;

import org.jspecify.annotations.NullMarked;
