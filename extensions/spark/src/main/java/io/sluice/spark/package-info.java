/** Sluice as a Spark source, and pipelines as Spark jobs. */
@NullMarked
package io.sluice.spark;

import org.jspecify.annotations.NullMarked;
