module io.sluice.reader.zarr {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice.support.array;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires io.sluice.support.shaded;
    requires java.desktop;
    requires org.tukaani.xz;
    requires static org.jspecify;

    exports io.sluice.reader.zarr;

    provides io.sluice.spi.Reader with
            io.sluice.reader.zarr.internal.ZarrReader;
}
