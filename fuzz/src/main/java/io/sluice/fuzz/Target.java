package io.sluice.fuzz;

import com.google.common.base.Throwables;
import io.sluice.Setting;
import io.sluice.SluiceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A parser, and the way to it through the public API. */
enum Target {
    PARQUET,
    ARROW,
    CSV,
    JSON,
    HDF5,
    MP4,
    MCAP,
    BAG,
    DB3,
    MESSAGES,
    CAMERAS,
    PACKETS,
    ZARR,
    TFRECORD,
    WEBDATASET,
    RRD,
    CLIPS,
    WHERE,
    SELECTOR,
    MAPPING;

    static Target named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    /** Lets the input be read or refused. Anything else is thrown. */
    void survive(byte[] input, Path folder) throws IOException {
        try {
            feed(input, new Reads(folder));
        } catch (SluiceException refusal) {
            // Running out of heap or stack is reported politely, but means that a length or depth went unchecked.
            if (Throwables.getRootCause(refusal) instanceof VirtualMachineError exhausted) {
                throw exhausted;
            }
        }
    }

    private void feed(byte[] input, Reads reads) throws IOException {
        switch (this) {
            case PARQUET -> reads.parquet(input);
            case ARROW -> reads.file("arrow", input);
            case CSV -> reads.file("csv", input);
            case JSON -> reads.file(input.length % 2 == 0 ? "json" : "jsonl", input);
            case HDF5 -> reads.hdf5(input);
            case MP4 -> reads.video(input);
            case MCAP -> reads.file("mcap", input);
            case BAG -> reads.bag(input);
            case DB3 -> reads.db3(input);
            case MESSAGES -> reads.file("mcap", Containers.mcapOf(new Parts(input)));
            case CAMERAS -> reads.file("mcap", Containers.cameraOf(new Parts(input)), Setting.of("videos", "/t"));
            case PACKETS -> Packets.split(new Parts(input));
            case ZARR -> reads.zarr(input);
            case TFRECORD -> reads.tfrecord(input);
            case WEBDATASET -> reads.webdataset(input);
            case RRD -> reads.rrd(input);
            case CLIPS -> reads.clips(input);
            case WHERE -> Languages.filter(input);
            case SELECTOR -> Languages.selector(input);
            case MAPPING -> Languages.mapping(input);
        }
    }
}
