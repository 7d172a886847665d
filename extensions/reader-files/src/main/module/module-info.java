module io.sluice.reader.files {
    requires transitive io.sluice;
    requires com.google.common;
    requires io.sluice.support.mp4;
    requires static org.jspecify;

    exports io.sluice.reader.files;

    provides io.sluice.spi.Reader with
            io.sluice.reader.files.internal.FilesReader,
            io.sluice.reader.files.internal.VideosReader;
}
