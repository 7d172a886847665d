/** The local disk, pipes, decompression, and turning inputs into files. */
@NullMarked
package io.sluice.internal.storage;

import org.jspecify.annotations.NullMarked;
