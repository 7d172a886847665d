/** The options of the CSV and TSV writers. */
@NullMarked
package io.sluice.writer.csv;

import org.jspecify.annotations.NullMarked;
