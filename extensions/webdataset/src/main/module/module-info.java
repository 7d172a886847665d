module io.sluice.webdataset {
    requires transitive io.sluice;
    requires com.google.common;
    requires io.sluice.support.bytes;
    requires io.sluice.support.shaded;
    requires io.sluice.support.text;
    requires static org.jspecify;

    exports io.sluice.webdataset;

    provides io.sluice.spi.Reader with
            io.sluice.webdataset.internal.WebDatasetReader;
    provides io.sluice.spi.Writer with
            io.sluice.webdataset.internal.WebDatasetWriter;
}
