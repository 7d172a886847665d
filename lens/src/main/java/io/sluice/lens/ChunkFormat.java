package io.sluice.lens;

import io.sluice.Experimental;
import io.sluice.Flow;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.spi.Writer;
import java.util.List;

/**
 * A writer whose files hold chunks, and which reads them back. {@link ChunkStream#write} and {@link Chunks#read} pick
 * it by its {@link #extensions()}. It is listed as any writer is.
 */
@Experimental
public interface ChunkFormat extends Writer {
    /** Runs a flow into one file, all or nothing. */
    WriteResult write(Flow<Chunk> chunks, String output, List<Setting> settings, RunListener listener);

    /**
     * The chunks of a file, which each run of the flow opens afresh.
     *
     * @throws OptionException for a setting that reading does not take
     */
    Flow<Chunk> read(String location, List<Setting> settings, RunListener listener);
}
