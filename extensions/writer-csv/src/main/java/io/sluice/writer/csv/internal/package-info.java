/** The CSV and TSV writers. */
@NullMarked
package io.sluice.writer.csv.internal;

import org.jspecify.annotations.NullMarked;
