module io.sluice.storage.http {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice;
    requires io.sluice.support.bytes;
    requires io.sluice.support.http;
    requires static org.jspecify;

    provides io.sluice.spi.Storage with
            io.sluice.storage.http.internal.HttpStorage,
            io.sluice.storage.http.internal.HubStorage;
}
