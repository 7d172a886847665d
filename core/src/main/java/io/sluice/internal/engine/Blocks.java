package io.sluice.internal.engine;

import com.google.common.collect.AbstractIterator;
import io.sluice.data.Block;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Blocks as the calling thread pulls them. */
public interface Blocks {
    /** The next block, which has rows; or null at the end. */
    @Nullable
    Block next();

    default Iterator<Block> iterator() {
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Block computeNext() {
                Block block = Blocks.this.next();
                return block == null ? endOfData() : block;
            }
        };
    }
}
