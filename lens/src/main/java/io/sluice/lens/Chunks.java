package io.sluice.lens;

import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.WriteResult;
import io.sluice.lens.internal.run.Node;
import io.sluice.lens.internal.store.ClusterChunks;
import io.sluice.lens.internal.store.StoredSource;
import io.sluice.lens.internal.table.TableSource;
import io.sluice.spi.Cluster;
import java.io.Serializable;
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

    /** The chunks that {@link ChunkStream#write} stored in a folder. */
    public static ChunkStream read(String folder) {
        return new ChunkStream(Node.of(new StoredSource(folder)), new RunListener() {});
    }

    /** Whether a location is a folder of stored chunks, and not of a table. */
    public static boolean isStoredIn(String location) {
        return StoredSource.isIn(location);
    }
}
