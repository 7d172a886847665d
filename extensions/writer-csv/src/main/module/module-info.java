module io.sluice.writer.csv {
    requires transitive io.sluice;
    requires io.sluice.support.bytes;
    requires io.sluice.support.text;
    requires static org.jspecify;

    exports io.sluice.writer.csv;

    provides io.sluice.spi.Writer with
            io.sluice.writer.csv.internal.CsvWriter,
            io.sluice.writer.csv.internal.TsvWriter;
}
