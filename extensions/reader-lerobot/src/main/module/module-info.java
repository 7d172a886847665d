module io.sluice.reader.lerobot {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice.reader.json;
    requires io.sluice.reader.parquet;
    requires io.sluice.support.bytes;
    requires io.sluice.support.mp4;
    requires static org.jspecify;

    exports io.sluice.reader.lerobot;

    provides io.sluice.spi.Reader with
            io.sluice.reader.lerobot.internal.LerobotReader;
}
