/** The WebDataset reader and writer. */
@NullMarked
package io.sluice.webdataset.internal;

import org.jspecify.annotations.NullMarked;
