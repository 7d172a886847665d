package io.sluice.internal.datasets;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.util.List;

/** Serves one block that is already in memory. */
record MemoryReader(Block block) implements Reader, Source, Shard {
    @Override
    public String name() {
        return "memory";
    }

    @Override
    public Source open(ReadRequest request) {
        return this;
    }

    @Override
    public Schema schema() {
        return block.schema();
    }

    @Override
    public List<Shard> plan() {
        return List.of(this);
    }

    @Override
    public BlockStream read(Shard shard) {
        return BlockStream.of(List.of(block));
    }

    @Override
    public String id() {
        return "000000000000";
    }

    @Override
    public long estimatedBytes() {
        return block.byteSize();
    }
}
