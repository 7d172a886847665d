package io.sluice.internal.datasets;

import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.SplitStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shards of a source that is not made by {@link Source#ofFiles}, one after another. */
public final class ShardStream extends SplitStream {
    private final Source source;
    private final Iterator<Shard> rest;
    private final Meter meter;

    public ShardStream(Source source, List<Shard> shards, Meter meter) {
        this.source = source;
        this.meter = meter;
        rest = shards.iterator();
        meter.expect(shards.stream().mapToLong(Shard::estimatedBytes).toArray());
    }

    @Override
    public @Nullable BlockStream trySplit() throws IOException {
        if (!rest.hasNext()) {
            return null;
        }
        Shard shard = rest.next();
        return new ForwardingStream(source.read(shard)) {
            @Override
            public @Nullable Block next(ReadContext context) {
                return Failures.at(() -> "shard " + shard.id(), () -> Optional.ofNullable(super.next(context)))
                        .orElse(null);
            }

            @Override
            protected BlockStream wrap(BlockStream piece) {
                return piece;
            }

            @Override
            public void close() throws IOException {
                long size = Math.max(shard.estimatedBytes(), 0);
                meter.upTo(size).accept(size);
                super.close();
            }
        };
    }
}
