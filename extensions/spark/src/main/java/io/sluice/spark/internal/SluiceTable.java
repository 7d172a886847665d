package io.sluice.spark.internal;

import io.sluice.data.Field;
import io.sluice.spi.ShardedPipeline;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * An opened input.
 *
 * @param whole every column and row of it
 * @param shown the columns that Spark sees
 */
record SluiceTable(Read read, ShardedPipeline whole, StructType shown) implements SupportsRead {
    /** Every column may be null, whatever is stated, since Spark would read a null in any other as zero. */
    static SluiceTable of(Read read, ShardedPipeline found, StructType stated) {
        List<Field> dtypes = StatedSchema.dtypes(found.schema(), stated);
        Read typed = read.withDtypes(dtypes);
        return new SluiceTable(typed, dtypes.isEmpty() ? found : typed.open(List.of()), stated.asNullable());
    }

    /** The input's column behind one that Spark sees. */
    Field fieldOf(String name) {
        int index = whole.schema().indexOf(name);
        return whole.schema()
                .field(
                        index >= 0
                                ? index
                                : StatedSchema.indexOf(name, whole.schema().fields()));
    }

    @Override
    public String name() {
        return read.toString();
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 needs it, and Spark 4 derives the columns from it.
    public StructType schema() {
        return shown;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new Pushdown(this);
    }

    @Override
    public String toString() {
        return name();
    }
}
