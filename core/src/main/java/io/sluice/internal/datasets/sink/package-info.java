/** Files as a sink: shards, partitions, compression, the journal and the sidecar, for any format. */
@NullMarked
package io.sluice.internal.datasets.sink;

import org.jspecify.annotations.NullMarked;
