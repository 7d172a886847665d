package io.sluice.internal.datasets.sink;

import io.sluice.data.Block;
import io.sluice.spi.EncodedFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Decides which file each row goes to. */
interface TaskWriter extends Closeable {
    void write(Block block) throws IOException;

    /** Finishes every file, and lists them in the order in which a reader meets them. There is at least one. */
    List<EncodedFile> finish() throws IOException;

    /** Frees what it holds outside the staging. */
    @Override
    default void close() throws IOException {}
}
