/** What core does for every reader: detection, shards, one schema, folder and path columns, and the read options. */
@NullMarked
package io.sluice.internal.source;

import org.jspecify.annotations.NullMarked;
