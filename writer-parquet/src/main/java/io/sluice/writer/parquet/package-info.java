/** The Parquet writer's options. */
@NullMarked
package io.sluice.writer.parquet;

import org.jspecify.annotations.NullMarked;
