module io.sluice.reader.mcap {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires com.google.protobuf;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires io.sluice.support.shaded;
    requires java.desktop;
    requires org.snakeyaml.engine;
    requires static org.jspecify;
    // For Protobuf, which has no descriptor to say so.
    requires java.logging;

    exports io.sluice.reader.mcap;

    provides io.sluice.spi.Reader with
            io.sluice.reader.mcap.internal.McapReader;
}
