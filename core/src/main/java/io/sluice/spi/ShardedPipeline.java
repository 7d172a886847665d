package io.sluice.spi;

import io.sluice.Experimental;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Schema;
import java.io.Serializable;
import java.util.List;

/** A pipeline whose inputs are listed and whose types are settled, so that each shard can run on any machine. It can be serialized if its callbacks can. */
@Experimental
public interface ShardedPipeline extends Serializable {
    /** Run in order, they give every row in order. */
    List<Shard> shards();

    /** The schema of the output, as far as it is known without running a callback. */
    Schema schema();

    /**
     * The pipeline over one shard.
     *
     * @param settings more {@link ReadOptions}, which apply to just that shard's rows
     */
    Pipeline on(Shard shard, Setting... settings);
}
