/** Types, schemas, and the immutable columns and blocks that carry values from readers to writers. */
@NullMarked
package io.sluice.data;

import org.jspecify.annotations.NullMarked;
