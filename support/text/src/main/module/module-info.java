module io.sluice.support.text {
    requires ch.randelshofer.fastdoubleparser;
    requires io.sluice;
    requires io.sluice.support.bytes;
    requires static org.jspecify;

    exports io.sluice.support.text to
            io.sluice.reader.csv,
            io.sluice.reader.json,
            io.sluice.webdataset,
            io.sluice.writer.csv;
}
