module io.sluice.reader.csv {
    requires transitive io.sluice;
    requires io.sluice.support.bytes;
    requires io.sluice.support.text;
    requires static org.jspecify;

    exports io.sluice.reader.csv;

    provides io.sluice.spi.Reader with
            io.sluice.reader.csv.internal.CsvReader;
}
