package io.sluice.internal.engine;

import io.sluice.data.Block;
import org.jspecify.annotations.Nullable;

/** Blocks as the calling thread pulls them. */
public interface Blocks {
    /** The next block, which has rows; or null at the end. */
    @Nullable
    Block next();
}
