module io.sluice.testkit {
    requires transitive io.sluice;
    requires transitive org.junit.jupiter.api;
    requires com.github.luben.zstd_jni;
    requires com.google.common;
    requires org.assertj.core;
    requires static org.jspecify;

    exports io.sluice.testkit;

    opens io.sluice.testkit;

    provides io.sluice.spi.Storage with
            io.sluice.testkit.internal.WatchedStorage;
}
