package io.sluice.spark.internal;

import io.sluice.spi.ShardedPipeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.sources.RelationProvider;
import org.apache.spark.sql.sources.SchemaRelationProvider;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.collection.Iterator;

/** The format {@code sluice}. Spark 3.5 reads a table of its catalog only as a relation. */
public final class SluiceProvider
        implements TableProvider, RelationProvider, SchemaRelationProvider, DataSourceRegister {
    private record Opened(Read read, ShardedPipeline whole) {}

    /** Spark asks for the schema and then for the table, and finding the schema can take a pass over the input. */
    private @Nullable Opened last;

    @Override
    public String shortName() {
        return "sluice";
    }

    private synchronized Opened open(Map<String, String> options) {
        Read read = Read.of(options);
        if (last == null || !last.read().equals(read)) {
            last = new Opened(read, read.open(List.of()));
        }
        return last;
    }

    @Override
    public boolean supportsExternalMetadata() {
        return true;
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return SparkTypes.of(open(options.asCaseSensitiveMap()).whole().schema());
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
        Opened opened = open(options);
        return SluiceTable.of(opened.read(), opened.whole(), schema);
    }

    @Override
    public BaseRelation createRelation(SQLContext context, scala.collection.immutable.Map<String, String> options) {
        return createRelation(context, options, inferSchema(new CaseInsensitiveStringMap(toJava(options))));
    }

    @Override
    public BaseRelation createRelation(
            SQLContext context, scala.collection.immutable.Map<String, String> options, StructType schema) {
        return new SluiceRelation(context, Read.of(toJava(options)), schema.asNullable());
    }

    /** Scala 2.12 and 2.13 have no converter in common. */
    private static Map<String, String> toJava(scala.collection.immutable.Map<String, String> options) {
        Map<String, String> copy = new HashMap<>();
        for (Iterator<Tuple2<String, String>> pairs = options.iterator(); pairs.hasNext(); ) {
            Tuple2<String, String> pair = pairs.next();
            copy.put(pair._1(), pair._2());
        }
        return copy;
    }
}
