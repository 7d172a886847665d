/** Parses JSON into where each field's values lie, and then builds a column at a time. */
@NullMarked
package io.sluice.reader.json.internal;

import org.jspecify.annotations.NullMarked;
