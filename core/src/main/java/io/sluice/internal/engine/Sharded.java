package io.sluice.internal.engine;

import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.ReadSpec;
import io.sluice.internal.datasets.ScannedSource;
import io.sluice.spi.Cluster;
import io.sluice.spi.Messages;
import io.sluice.spi.Shard;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A plan whose types are settled, ready to run shard by shard on any machine.
 *
 * @param running the read options that a run applies, and not its source
 */
public record Sharded(ScannedSource source, List<Step> steps, Schema schema, List<Setting> running)
        implements Serializable {
    public static Sharded of(Execution execution, Recipe recipe, Cluster cluster) {
        Settings settings = execution.request().settings();
        if (settings.find(ReadOptions.BAD_ROWS_PATH).isPresent()) {
            throw new OptionException(
                    "badRowsPath is one file, which many machines cannot share; leave it out, or run on one machine");
        }
        for (Step step : recipe.steps()) {
            if (step instanceof RowStep rows && !rows.worksOnShards()) {
                throw new OptionException("the step " + Messages.quote(rows.describe())
                        + " needs all rows on one machine; run it there, or use the cluster's own");
            }
        }
        execution.settleOn(cluster);
        return new Sharded(
                execution.settledSource(),
                recipe.steps(),
                execution.settledSchema(),
                List.of(
                        ReadOptions.ON_BAD_ROWS.is(settings.get(ReadOptions.ON_BAD_ROWS)),
                        ReadOptions.BATCH_SIZE.is(settings.get(ReadOptions.BATCH_SIZE))));
    }

    public List<Shard> shards() {
        return source.plan();
    }

    public Recipe recipeFor(Shard shard, RunListener listener, Setting... settings) {
        List<Setting> all = Stream.concat(running.stream(), Stream.of(settings)).toList();
        // A cluster gives each task one core.
        return new Recipe(ReadSpec.ofShard(source, shard, all), steps, 1, listener);
    }
}
