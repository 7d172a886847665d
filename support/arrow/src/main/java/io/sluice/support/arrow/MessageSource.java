package io.sluice.support.arrow;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Dictionaries and record batches in the order in which they apply. A schema among them starts another stream. */
interface MessageSource {
    /** The next, or null after the last. */
    @Nullable
    IpcMessage next() throws IOException;
}
