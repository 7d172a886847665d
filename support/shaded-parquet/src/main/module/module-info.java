module io.sluice.support.shaded.parquet {
    exports shaded.sluice.parquet to
            io.sluice.reader.parquet;
    exports shaded.sluice.parquet.column to
            io.sluice.reader.parquet;
    exports shaded.sluice.parquet.column.statistics to
            io.sluice.reader.parquet;
    exports shaded.sluice.parquet.column.values.bitpacking to
            io.sluice.reader.parquet;
    exports shaded.sluice.parquet.column.values.bloomfilter to
            io.sluice.reader.parquet,
            io.sluice.support.parquet;
    exports shaded.sluice.parquet.crypto to
            io.sluice.reader.parquet,
            io.sluice.support.parquet,
            io.sluice.writer.parquet;
    exports shaded.sluice.parquet.format to
            io.sluice.reader.parquet,
            io.sluice.support.parquet,
            io.sluice.writer.parquet;
    exports shaded.sluice.parquet.format.converter to
            io.sluice.reader.parquet;
    exports shaded.sluice.parquet.hadoop.metadata to
            io.sluice.reader.parquet;
    exports shaded.sluice.parquet.schema to
            io.sluice.reader.parquet;
    exports shaded.sluice.thirdparty.org.apache.thrift to
            io.sluice.reader.parquet,
            io.sluice.support.parquet,
            io.sluice.writer.parquet;
}
