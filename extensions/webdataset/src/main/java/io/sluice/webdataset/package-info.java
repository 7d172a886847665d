/** The WebDataset reader's options. */
@NullMarked
package io.sluice.webdataset;

import org.jspecify.annotations.NullMarked;
