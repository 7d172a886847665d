module io.sluice.support.bytes {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires static org.jspecify;

    exports io.sluice.support.bytes to
            io.sluice,
            io.sluice.arrow,
            io.sluice.cli,
            io.sluice.ipc,
            io.sluice.lens,
            io.sluice.reader.csv,
            io.sluice.reader.hdf5,
            io.sluice.reader.hf,
            io.sluice.reader.json,
            io.sluice.reader.lance,
            io.sluice.reader.lerobot,
            io.sluice.reader.mcap,
            io.sluice.reader.parquet,
            io.sluice.reader.tfrecord,
            io.sluice.reader.zarr,
            io.sluice.storage.http,
            io.sluice.storage.s3,
            io.sluice.support.array,
            io.sluice.support.arrow,
            io.sluice.support.codec,
            io.sluice.support.parquet,
            io.sluice.support.text,
            io.sluice.webdataset,
            io.sluice.writer.csv,
            io.sluice.writer.lerobot,
            io.sluice.writer.parquet,
            io.sluice.writer.rerun;
}
