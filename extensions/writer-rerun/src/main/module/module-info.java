module io.sluice.writer.rerun {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires com.google.protobuf;
    requires io.sluice.lens;
    requires io.sluice.support.arrow;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires org.lz4.java;
    requires static org.jspecify;
    // For Protobuf, which has no descriptor to say so.
    requires java.logging;

    exports io.sluice.writer.rerun;

    provides io.sluice.spi.Reader with
            io.sluice.writer.rerun.internal.RerunReader;
    provides io.sluice.spi.Writer with
            io.sluice.writer.rerun.internal.RerunWriter;
}
