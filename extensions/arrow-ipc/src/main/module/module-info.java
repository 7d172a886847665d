module io.sluice.ipc {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires io.sluice.support.arrow;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires static org.jspecify;

    exports io.sluice.ipc;

    provides io.sluice.spi.Reader with
            io.sluice.ipc.internal.ArrowIpcReader;
    provides io.sluice.spi.Writer with
            io.sluice.ipc.internal.ArrowIpcWriter;
}
