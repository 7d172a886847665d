package io.sluice.lens;

import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.lens.internal.run.ChunkSource;
import io.sluice.lens.internal.run.Node;
import io.sluice.lens.internal.store.ClusterChunks;
import io.sluice.lens.internal.store.FormatSource;
import io.sluice.lens.internal.store.StoredSource;
import io.sluice.lens.internal.table.TableSource;
import io.sluice.spi.Cluster;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where a stream of chunks starts. */
public final class Chunks {
    /** Builds the stream of a table, and of no other. It is called for each shard, on the machine that has it. */
    public interface Shaping extends Function<Pipeline, ChunkStream>, Serializable {}

    private Chunks() {}

    /** Stores the chunks that {@code shaping.apply(table).write(folder)} would, with a task of a cluster for each shard, in types that the cluster's engine reads. */
    public static WriteResult writeOn(Cluster cluster, Pipeline table, Shaping shaping, String folder) {
        return ClusterChunks.write(cluster, table, shard -> shaping.apply(shard).node(), folder);
    }

    /**
     * The rows of a table as chunks. The schema is read at once, and the rows on each run.
     *
     * @throws OptionException if the options do not fit the table
     */
    public static ChunkStream stream(Pipeline table, TableOptions options) {
        return new ChunkStream(Node.of(new TableSource(table, options.spec())), table.listener());
    }

    public static ChunkStream stream(Pipeline table) {
        return stream(table, TableOptions.defaults());
    }

    /** The chunks that {@link ChunkStream#write} stored in a folder, or those in a file such as {@code run.rrd}. */
    public static ChunkStream read(String location) {
        return read(location, new Setting[0]);
    }

    /** The same with the options that a {@link ChunkFormat} takes for reading. A folder takes none. */
    public static ChunkStream read(String location, Setting... settings) {
        Optional<ChunkFormat> format = FormatSource.formatOf(location);
        if (format.isEmpty() && settings.length > 0) {
            throw new OptionException(
                    "the input is chunks already, so it takes no reader's options; use the steps of a mapping");
        }
        ChunkSource source = format.isPresent()
                ? new FormatSource(format.get(), location, List.of(settings))
                : new StoredSource(location);
        return new ChunkStream(Node.of(source), new RunListener() {});
    }

    /** Whether a location is a folder or file of chunks, and not of a table. */
    public static boolean isStoredIn(String location) {
        return FormatSource.formatOf(location).isPresent() || StoredSource.isIn(location);
    }
}
