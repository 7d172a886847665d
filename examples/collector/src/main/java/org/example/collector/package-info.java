/** A collector that keeps the lines of a sensor as shards of Parquet. */
@NullMarked
package org.example.collector;

import org.jspecify.annotations.NullMarked;
