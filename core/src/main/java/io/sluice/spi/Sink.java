package io.sluice.spi;

import io.sluice.WriteResult;
import io.sluice.data.Block;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * A write in progress: numbered parts, and then one commit or an abort. One machine feeds one part. A run calls it so:
 *
 * <pre>{@code
 * Sink.Part part = sink.part(0);
 * for (Block block : blocks) {
 *     part.write(block);
 * }
 * WriteResult result = sink.commit(List.of(part.finish())); // or sink.abort(), after any failure
 * }</pre>
 */
public interface Sink {
    /** What a finished part hands to the commit. */
    interface Receipt extends Serializable {
        long rows();
    }

    /** An ordered stream of blocks. */
    interface Part {
        void write(Block block) throws IOException;

        Receipt finish() throws IOException;
    }

    /** Opens a part. Rows keep the order of the parts' numbers, which start at 0. */
    Part part(int number) throws IOException;

    /** Verifies and publishes the parts, all or nothing. */
    WriteResult commit(List<Receipt> receipts) throws IOException;

    /** Removes everything unpublished. Called after any failure, once no task of the run is left. */
    void abort() throws IOException;
}
