package io.sluice.internal.datasets;

import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;

/** Serves one shard of a source that is open already. */
record ShardReader(Source source, Shard shard) implements Reader, Source {
    @Override
    public String name() {
        return "shard";
    }

    @Override
    public Source open(ReadRequest request) {
        return this;
    }

    @Override
    public Schema schema() throws IOException {
        return source.schema();
    }

    @Override
    public List<Shard> plan() {
        return List.of(shard);
    }

    @Override
    public BlockStream read(Shard planned) throws IOException {
        return source.read(planned);
    }
}
