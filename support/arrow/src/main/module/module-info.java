module io.sluice.support.arrow {
    requires com.google.common;
    requires flatbuffers.java;
    requires io.sluice;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires org.apache.arrow.format;
    requires static org.jspecify;

    exports io.sluice.support.arrow to
            io.sluice.arrow,
            io.sluice.ipc,
            io.sluice.support.parquet,
            io.sluice.writer.parquet,
            io.sluice.writer.rerun;
}
