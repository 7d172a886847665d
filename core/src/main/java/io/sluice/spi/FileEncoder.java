package io.sluice.spi;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.internal.spi.RowEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns blocks into the bytes of one file. One thread at a time calls it. The same calls must give the same bytes,
 * whatever the number of workers.
 *
 * <pre>{@code
 * record CountedLines(DraftOutput out) implements FileEncoder {
 *     public void write(Block block) throws IOException { out.write(JsonLines.encode(block)); }
 *     public void finish() throws IOException { out.write("end\n".getBytes(UTF_8)); }
 * }
 * }</pre>
 *
 * <p>Core may end the file after any {@link #write}, and goes by the bytes written so far. A format that holds rows back
 * implements {@link Grouping}. After a failure nothing more is called, so an encoder holds only memory.
 */
public interface FileEncoder {
    /** An encoder that gathers rows into groups, such as Parquet's row groups, so that a file is best ended with one. */
    interface Grouping extends FileEncoder {
        /** Takes rows from the start of a block until a group ends with {@link #size()} past a limit. Returns how many. */
        int write(Block block, long sizeLimit) throws IOException;

        /** The bytes of the groups that have ended, whether or not they have reached the file. */
        long size();

        @Override
        default void write(Block block) throws IOException {
            int unused = write(block, Long.MAX_VALUE);
        }
    }

    /**
     * An encoder for a format in which a row's bytes do not depend on the other rows. It encodes on all the workers.
     *
     * @param encode gives the bytes of some rows, on several threads at once
     */
    static FileEncoder ofRows(OutputStream out, Workers workers, Function<Block, byte[]> encode) {
        return new RowEncoder(out, workers, encode);
    }

    /** Appends rows, of which there is at least one. The block may be kept. */
    void write(Block block) throws IOException;

    /** Writes all that is held back, and the file's end. It is called for a file without rows too. */
    void finish() throws IOException;

    /** Frees memory by writing what is held back. It is called when a partition's file rests while others are written. */
    default void flush() throws IOException {}

    /**
     * Checks the finished file, opened afresh. Core has checked its size. It is not called for a file that core compressed.
     *
     * @return the file's {@link EncodedFile#details()}, if the format keeps any
     * @throws DataException if the file is not as it was written; nothing is then published
     */
    default @Nullable Serializable verify(RandomAccess file) throws IOException {
        return null;
    }
}
