/** Files as a source: detection, shards, one schema, folder and path columns, and the read options. */
@NullMarked
package io.sluice.internal.datasets;

import org.jspecify.annotations.NullMarked;
