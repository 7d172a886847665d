module io.sluice.support.shaded {
    exports shaded.sluice.commons.compress.archivers to
            io.sluice.webdataset;
    exports shaded.sluice.commons.compress.archivers.tar to
            io.sluice.webdataset;
    exports shaded.sluice.commons.compress.archivers.zip to
            io.sluice.reader.zarr;
    exports shaded.sluice.commons.compress.compressors.bzip2 to
            io.sluice,
            io.sluice.reader.mcap,
            io.sluice.reader.zarr;
    exports shaded.sluice.commons.compress.compressors.gzip to
            io.sluice,
            io.sluice.reader.tfrecord;
    exports shaded.sluice.schubfach to
            io.sluice;
}
