module io.sluice.support.parquet {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.github.luben.zstd_jni;
    requires com.google.common;
    requires io.sluice;
    requires io.sluice.support.arrow;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires io.sluice.support.shaded.parquet;
    requires org.lz4.java;
    requires static org.jspecify;

    exports io.sluice.support.parquet to
            io.sluice.cli,
            io.sluice.reader.parquet,
            io.sluice.writer.parquet;
}
