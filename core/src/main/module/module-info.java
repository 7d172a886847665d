module io.sluice {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.github.luben.zstd_jni;
    requires com.google.common;
    requires io.sluice.support.bytes;
    requires io.sluice.support.shaded;
    requires org.snakeyaml.engine;
    requires org.tukaani.xz;
    requires static org.jspecify;
    // Direct writes.
    requires jdk.unsupported;

    exports io.sluice;
    exports io.sluice.data;
    exports io.sluice.episodes;
    exports io.sluice.expr;
    exports io.sluice.spi;

    uses io.sluice.spi.LensProvider;
    uses io.sluice.spi.Reader;
    uses io.sluice.spi.Storage;
    uses io.sluice.spi.Writer;

    provides io.sluice.spi.Storage with
            io.sluice.internal.storage.LocalStorage;
}
