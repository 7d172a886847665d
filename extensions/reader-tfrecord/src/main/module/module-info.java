module io.sluice.reader.tfrecord {
    requires transitive io.sluice;
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires com.google.common;
    requires io.sluice.support.bytes;
    requires io.sluice.support.codec;
    requires io.sluice.support.shaded;
    requires java.desktop;
    requires static org.jspecify;

    exports io.sluice.reader.tfrecord;

    provides io.sluice.spi.Reader with
            io.sluice.reader.tfrecord.internal.TfrecordReader,
            io.sluice.reader.tfrecord.internal.TfdsReader;
}
