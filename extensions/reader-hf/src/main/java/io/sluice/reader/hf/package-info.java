/** Reads datasets of the Hugging Face Hub, their clones, and those that {@code datasets} saved. */
@NullMarked
package io.sluice.reader.hf;

import org.jspecify.annotations.NullMarked;
