module io.sluice.support.mp4 {
    requires com.google.common;
    requires io.sluice;
    requires static org.jspecify;

    exports io.sluice.support.mp4 to
            io.sluice.reader.files,
            io.sluice.reader.lerobot;
}
