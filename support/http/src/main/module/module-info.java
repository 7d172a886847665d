module io.sluice.support.http {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice;
    requires static org.jspecify;

    exports io.sluice.support.http to
            io.sluice.reader.hf,
            io.sluice.storage.http;
}
