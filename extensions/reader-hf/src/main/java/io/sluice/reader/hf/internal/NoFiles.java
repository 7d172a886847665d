package io.sluice.reader.hf.internal;

import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.util.List;

/** A dataset that was saved without rows, and so has features but no shard. */
record NoFiles() implements Source {
    @Override
    public Schema schema() {
        return Schema.of();
    }

    @Override
    public List<Shard> plan() {
        return List.of();
    }

    @Override
    public BlockStream read(Shard shard) {
        return BlockStream.of(List.of());
    }
}
