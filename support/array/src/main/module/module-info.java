module io.sluice.support.array {
    requires com.google.common;
    requires io.sluice;
    requires io.sluice.support.bytes;
    requires static org.jspecify;

    exports io.sluice.support.array to
            io.sluice.reader.hdf5,
            io.sluice.reader.zarr;
}
