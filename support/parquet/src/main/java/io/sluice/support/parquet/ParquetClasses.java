package io.sluice.support.parquet;

import com.github.luben.zstd.Zstd;
import java.lang.invoke.MethodHandles;
import java.util.List;
import shaded.sluice.parquet.format.ColumnIndex;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.LogicalType;
import shaded.sluice.parquet.format.OffsetIndex;
import shaded.sluice.parquet.format.PageHeader;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.Statistics;
import shaded.sluice.parquet.format.StringType;
import shaded.sluice.parquet.format.TimestampType;
import shaded.sluice.parquet.format.Util;

/** The library classes that are slowest to initialise, in the order that they are needed. */
public final class ParquetClasses {
    private ParquetClasses() {}

    public static void load(boolean forWriting) throws IllegalAccessException {
        initialise(List.of(
                Util.class,
                FileMetaData.class,
                SchemaElement.class,
                LogicalType.class,
                StringType.class,
                TimestampType.class,
                Zstd.class));
        if (forWriting) {
            initialise(List.of(
                    PageHeader.class,
                    RowGroup.class,
                    ColumnMetaData.class,
                    Statistics.class,
                    ColumnIndex.class,
                    OffsetIndex.class));
        }
    }

    private static void initialise(List<Class<?>> classes) throws IllegalAccessException {
        for (Class<?> each : classes) {
            MethodHandles.lookup().ensureInitialized(each);
        }
    }
}
