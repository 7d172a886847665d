/** The JSON reader's options. */
@NullMarked
package io.sluice.reader.json;

import org.jspecify.annotations.NullMarked;
