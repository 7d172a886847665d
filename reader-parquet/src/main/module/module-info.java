module io.sluice.reader.parquet {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires io.sluice.support.parquet;
    requires io.sluice.support.shaded.parquet;
    requires static org.jspecify;

    exports io.sluice.reader.parquet;

    provides io.sluice.spi.Reader with
            io.sluice.reader.parquet.internal.ParquetReader;
}
