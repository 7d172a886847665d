/** The CSV reader's options. */
@NullMarked
package io.sluice.reader.csv;

import org.jspecify.annotations.NullMarked;
