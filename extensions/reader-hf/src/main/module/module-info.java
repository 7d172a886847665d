module io.sluice.reader.hf {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice.ipc;
    requires io.sluice.reader.parquet;
    requires io.sluice.storage.http;
    requires io.sluice.support.bytes;
    requires io.sluice.support.http;
    requires org.snakeyaml.engine;
    requires static org.jspecify;

    exports io.sluice.reader.hf;

    provides io.sluice.spi.Reader with
            io.sluice.reader.hf.internal.HfReader;
}
