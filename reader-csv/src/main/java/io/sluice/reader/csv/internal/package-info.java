/** Finds a CSV file's dialect, cuts it between records, and scans it a word at a time. */
@NullMarked
package io.sluice.reader.csv.internal;

import org.jspecify.annotations.NullMarked;
