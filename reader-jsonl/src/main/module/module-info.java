module io.sluice.reader.json {
    requires transitive io.sluice;
    requires com.google.common;
    requires io.sluice.support.bytes;
    requires io.sluice.support.text;
    requires static org.jspecify;

    exports io.sluice.reader.json;

    provides io.sluice.spi.Reader with
            io.sluice.reader.json.internal.JsonReader,
            io.sluice.reader.json.internal.JsonLinesReader;
}
