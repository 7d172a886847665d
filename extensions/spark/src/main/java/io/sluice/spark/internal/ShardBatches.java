package io.sluice.spark.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.spi.FilePart;
import io.sluice.spi.Shard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Hands Spark the blocks of one shard, and tells {@code input_file_name()} where each is from. */
final class ShardBatches implements PartitionReader<ColumnarBatch> {
    private final Cursor<Block> blocks;
    private final StructType shown;
    private final List<String> columns;
    private final List<String> paths;
    private final Map<String, FilePart> partsByName = new HashMap<>();
    private @Nullable ColumnarBatch batch;

    /**
     * Starts before the first block.
     *
     * @param columns the name in the blocks of each shown column
     * @param paths those that were loaded
     */
    ShardBatches(Shard shard, Cursor<Block> blocks, StructType shown, List<String> columns, List<String> paths) {
        this.blocks = blocks;
        this.shown = shown;
        this.columns = columns;
        this.paths = paths;
        shard.parts().forEach(part -> partsByName.put(part.file().name(), part));
    }

    @Override
    public boolean next() {
        if (!blocks.hasNext()) {
            return false;
        }
        Block block = blocks.next();
        announce(block.source());
        ColumnVector[] vectors = new ColumnVector[columns.size()];
        for (int i = 0; i < vectors.length; i++) {
            String name = columns.get(i);
            vectors[i] = new BlockVector(shown.fields()[i].dataType(), block.column(name), name, block.source());
        }
        batch = new ColumnarBatch(vectors, block.rowCount());
        return true;
    }

    /** A row of a dataset such as LeRobot's is made of several files, so it is given the dataset's path. */
    private void announce(String file) {
        FilePart part = partsByName.get(file);
        if (part != null) {
            InputFileBlockHolder.set(
                    HadoopLocations.toSpark(part.file().location(), paths), part.start(), part.end() - part.start());
        } else if (paths.size() == 1) {
            InputFileBlockHolder.set(HadoopLocations.toSpark(HadoopLocations.toSluice(paths.get(0)), paths), 0, -1);
        } else {
            InputFileBlockHolder.set(file, 0, -1);
        }
    }

    @Override
    public ColumnarBatch get() {
        return requireNonNull(batch);
    }

    @Override
    public void close() {
        InputFileBlockHolder.unset();
        blocks.close();
    }
}
