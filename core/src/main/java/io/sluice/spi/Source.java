package io.sluice.spi;

import io.sluice.data.Schema;
import io.sluice.internal.datasets.FileSource;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;

/** An opened input. It holds no open handle, so it can be copied to other machines and read on many threads. */
public interface Source extends Serializable {
    /** A source over a request's files. Core plans shards, unites schemas, and adds folder and path columns. */
    static Source ofFiles(ReadRequest request, FileFormat format) {
        return FileSource.of(request, format);
    }

    /** The same for a format whose types must be worked out from its values. */
    static Source ofFiles(ReadRequest request, InferringFormat format) {
        return FileSource.of(request, format);
    }

    /** The schema of every block. */
    Schema schema() throws IOException;

    /** Shards that, read in order, give every row in order. Planning reads only metadata. */
    List<Shard> plan() throws IOException;

    /** Opens one shard of this source's plan. */
    BlockStream read(Shard shard) throws IOException;

    /** The number of rows, if metadata tells it. */
    default OptionalLong rowCount() throws IOException {
        return OptionalLong.empty();
    }
}
