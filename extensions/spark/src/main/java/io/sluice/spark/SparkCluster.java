package io.sluice.spark;

import com.google.common.base.Throwables;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.SluiceException;
import io.sluice.spark.internal.Parcel;
import io.sluice.spi.Cluster;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;

/** Spark as the {@link Cluster} of {@link Pipeline#writeOn}. Spark schedules the tasks, and repeats those that fail. */
public final class SparkCluster implements Cluster {
    private final JavaSparkContext context;

    private SparkCluster(JavaSparkContext context) {
        this.context = context;
    }

    public static Cluster of(SparkSession spark) {
        return new SparkCluster(JavaSparkContext.fromSparkContext(spark.sparkContext()));
    }

    @Override
    public List<Setting> writerDefaults() {
        return List.of(Setting.of("readableBy", "spark"));
    }

    @Override
    public <T extends Serializable> List<T> run(int count, Task<T> task) {
        Broadcast<Parcel<Task<T>>> shipped = context.broadcast(new Parcel<>(task));
        try {
            List<Parcel<T>> results = context.parallelize(
                            IntStream.range(0, count).boxed().toList(), count)
                    .map(number -> new Parcel<>(shipped.value().open().run(number)))
                    .collect();
            return results.stream().map(Parcel::open).toList();
        } catch (Exception e) {
            // Scala throws its checked SparkException without declaring it.
            Throwables.getCausalChain(e).forEach(cause -> Throwables.throwIfInstanceOf(cause, SluiceException.class));
            throw e;
        } finally {
            shipped.unpersist();
        }
    }
}
