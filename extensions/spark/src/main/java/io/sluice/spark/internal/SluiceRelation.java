package io.sluice.spark.internal;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.PrunedFilteredScan;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The same scan through Spark's older interface. A catalog keeps a relation, so each query opens the input anew. */
final class SluiceRelation extends BaseRelation implements PrunedFilteredScan {
    private final SQLContext context;
    private final Read read;
    private final StructType schema;

    SluiceRelation(SQLContext context, Read read, StructType schema) {
        this.context = context;
        this.read = read;
        this.schema = schema;
    }

    @Override
    public SQLContext sqlContext() {
        return context;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public boolean needConversion() {
        return false;
    }

    @Override
    @SuppressWarnings("unchecked") // Without conversion, Spark takes the rows for internal ones.
    public RDD<Row> buildScan(String[] columns, Filter[] filters) {
        Pushdown pushdown = new Pushdown(SluiceTable.of(read, read.open(List.of()), schema));
        pushdown.pushPredicates(Stream.of(filters).map(Filter::toV2).toArray(Predicate[]::new));
        pushdown.pruneColumns(
                new StructType(Stream.of(columns).map(schema::apply).toArray(StructField[]::new)));
        Batch scan = pushdown.build().toBatch();
        List<InputPartition> partitions = List.of(scan.planInputPartitions());
        PartitionReaderFactory readers = scan.createReaderFactory();
        RDD<?> rows = JavaSparkContext.fromSparkContext(context.sparkContext())
                .parallelize(partitions, Math.max(partitions.size(), 1))
                .flatMap(partition -> rowsOf(readers.createColumnarReader(partition)))
                .rdd();
        return (RDD<Row>) rows;
    }

    private static Iterator<InternalRow> rowsOf(PartitionReader<ColumnarBatch> batches) {
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> {
            try {
                batches.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return Iterators.concat(new AbstractIterator<Iterator<InternalRow>>() {
            @Override
            protected @Nullable Iterator<InternalRow> computeNext() {
                try {
                    return batches.next() ? batches.get().rowIterator() : endOfData();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }

    @Override
    public String toString() {
        return read.toString();
    }
}
