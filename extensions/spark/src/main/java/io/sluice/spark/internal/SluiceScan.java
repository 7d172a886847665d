package io.sluice.spark.internal;

import com.google.common.base.Suppliers;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** One partition for each shard. */
final class SluiceScan implements Scan, Batch {
    private final Supplier<ShardedPipeline> pipeline;
    private final SluiceTable table;
    private final StructType schema;
    private final long limit;
    private final String description;

    private record ShardPartition(int number) implements InputPartition {}

    SluiceScan(
            Supplier<ShardedPipeline> pipeline, SluiceTable table, StructType schema, long limit, String description) {
        this.pipeline = Suppliers.memoize(pipeline::get);
        this.table = table;
        this.schema = schema;
        this.limit = limit;
        this.description = description;
    }

    @Override
    public StructType readSchema() {
        return schema;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return IntStream.range(0, pipeline.get().shards().size())
                .mapToObj(ShardPartition::new)
                .toArray(InputPartition[]::new);
    }

    /** A plan can be large, so it goes to each executor once, and not with every task. */
    @Override
    public PartitionReaderFactory createReaderFactory() {
        JavaSparkContext context =
                JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext());
        List<String> columns = Stream.of(schema.fieldNames())
                .map(name -> table.fieldOf(name).name())
                .toList();
        return new Readers(
                context.broadcast(new Parcel<>(pipeline.get())),
                schema,
                columns,
                table.read().paths(),
                limit);
    }

    private record Readers(
            Broadcast<Parcel<ShardedPipeline>> shipped,
            StructType shown,
            List<String> columns,
            List<String> paths,
            long limit)
            implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("Sluice is read in columnar batches");
        }

        /** The limit is applied after the types are settled, so that it cannot change them. */
        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            ShardedPipeline sharded = shipped.value().open();
            Shard shard = sharded.shards().get(((ShardPartition) partition).number());
            Pipeline rows = limit == Long.MAX_VALUE ? sharded.on(shard) : sharded.on(shard, ReadOptions.maxRows(limit));
            return new ShardBatches(shard, rows.blocks(), shown, columns, paths);
        }
    }
}
