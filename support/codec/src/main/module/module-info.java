module io.sluice.support.codec {
    requires com.github.luben.zstd_jni;
    requires dec;
    requires io.sluice;
    requires io.sluice.support.bytes;
    requires org.lz4.java;
    requires org.xerial.snappy;
    requires static org.jspecify;

    exports io.sluice.support.codec to
            io.sluice.ipc,
            io.sluice.reader.hdf5,
            io.sluice.reader.mcap,
            io.sluice.reader.parquet,
            io.sluice.reader.tfrecord,
            io.sluice.reader.zarr,
            io.sluice.support.arrow,
            io.sluice.writer.parquet,
            io.sluice.writer.rerun;
}
