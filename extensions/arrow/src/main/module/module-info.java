module io.sluice.arrow {
    requires transitive io.sluice;
    requires transitive org.apache.arrow.memory.core;
    requires transitive org.apache.arrow.vector;
    requires com.google.common;
    requires io.sluice.support.arrow;
    requires io.sluice.support.bytes;
    requires static org.jspecify;

    exports io.sluice.arrow;
}
