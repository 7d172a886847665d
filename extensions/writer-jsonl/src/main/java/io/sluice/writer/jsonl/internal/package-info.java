/** The JSON Lines writer. */
@NullMarked
package io.sluice.writer.jsonl.internal;

import org.jspecify.annotations.NullMarked;
