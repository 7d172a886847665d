package io.sluice.internal.facade;

import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.data.Schema;
import io.sluice.internal.engine.Sharded;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import java.util.List;

/** The one {@link ShardedPipeline}. */
record LazyShards(Sharded plan) implements ShardedPipeline {
    @Override
    public Schema schema() {
        return plan.schema();
    }

    @Override
    public List<Shard> shards() {
        return plan.shards();
    }

    @Override
    public Pipeline on(Shard shard, Setting... settings) {
        return new LazyPipeline(plan.recipeFor(shard, new RunListener() {}, settings));
    }
}
