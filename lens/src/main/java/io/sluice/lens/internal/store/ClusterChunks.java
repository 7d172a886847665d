package io.sluice.lens.internal.store;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.lens.internal.run.ChunkFlow;
import io.sluice.lens.internal.run.Node;
import io.sluice.spi.Cluster;
import io.sluice.spi.Messages;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import io.sluice.spi.StagedDataset;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** Has a cluster store the chunks of each shard, and then publishes them as one folder. */
public final class ClusterChunks {
    /** Builds the stream of a table. */
    public interface Shaper extends Function<Pipeline, Node>, Serializable {}

    private record Part(String folder, List<ChunkFile> files, List<String> warnings) implements Serializable {}

    private ClusterChunks() {}

    public static WriteResult write(Cluster cluster, Pipeline table, Shaper shaper, String folder) {
        ShardedPipeline sharded = table.sharded(cluster);
        List<Setting> settings = List.copyOf(cluster.writerDefaults());
        if (sharded.shards().isEmpty()) {
            return ChunkWriter.write(
                    () -> ChunkFlow.run(shaper.apply(table), table.listener(), 0), folder, table.listener());
        }
        Node trial = shaper.apply(sharded.on(sharded.shards().get(0)));
        trial.checkSplittable();
        return ChunkWriter.into(folder, table.listener(), (staging, dataset) -> {
            int count = sharded.shards().size();
            long[] firstRows = new long[count + 1];
            if (trial.numbersRows()) {
                List<Long> rows = cluster.run(
                        count,
                        number -> sharded.on(sharded.shards().get(number)).count());
                Arrays.setAll(firstRows, number -> number == 0 ? 0 : firstRows[number - 1] + rows.get(number - 1));
            }
            String scratch = staging.scratch();
            List<Part> parts = cluster.run(
                    count, number -> writePart(sharded, shaper, number, firstRows[number], scratch, settings));
            parts.stream().flatMap(part -> part.warnings().stream()).distinct().forEach(table.listener()::warning);
            return adopt(parts, dataset);
        });
    }

    private static Part writePart(
            ShardedPipeline sharded, Shaper shaper, int number, long firstRow, String scratch, List<Setting> settings) {
        List<String> warnings = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        };
        Shard shard = sharded.shards().get(number);
        Node stream = shaper.apply(sharded.on(shard).listener(listener));
        try {
            ChunkWriter.Published published = ChunkWriter.writePart(
                    () -> ChunkFlow.run(stream, listener, firstRow),
                    scratch + "/" + number + "-" + UUID.randomUUID(),
                    settings,
                    listener);
            return new Part(published.result().output(), published.files(), warnings);
        } catch (DataException e) {
            throw e.at("shard " + number + ", counting rows from its start");
        }
    }

    /** Every shard makes the static chunks, so one copy of each is kept. */
    private static List<ChunkFile> adopt(List<Part> parts, StagedDataset dataset) throws IOException {
        Map<String, String> digestByLayout = new HashMap<>();
        List<ChunkFile> kept = new ArrayList<>();
        for (Part part : parts) {
            for (ChunkFile file : part.files()) {
                String first = file.staticDigest().isEmpty()
                        ? null
                        : digestByLayout.putIfAbsent(file.layout(), file.staticDigest());
                if (first == null) {
                    dataset.adopt(ChunkWriter.nameOf(file.folders(), kept.size()), part.folder(), file.encoded());
                    kept.add(file);
                } else if (!first.equals(file.staticDigest())) {
                    throw new DataException("the static chunk " + Messages.printable(file.layout())
                            + " differs between shards; leave the column that varies out of staticColumns");
                }
            }
        }
        return kept;
    }
}
