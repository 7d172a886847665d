module io.sluice.reader.hdf5 {
    requires transitive io.sluice;
    requires com.google.common;
    requires com.ning.compress.lzf;
    requires io.jhdf;
    requires io.sluice.support.array;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires static org.jspecify;
    // For jhdf, which has no descriptor to say so.
    requires org.apache.commons.lang3;
    requires org.slf4j;

    exports io.sluice.reader.hdf5;

    provides io.sluice.spi.Reader with
            io.sluice.reader.hdf5.internal.Hdf5Reader;
}
