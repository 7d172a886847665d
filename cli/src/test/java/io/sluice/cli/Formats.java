package io.sluice.cli;

import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A small input of each reader that the command has built in. */
enum Formats {
    CSV("csv", "examples/data/grasps.csv"),
    JSONL("jsonl", "examples/data/records.jsonl"),
    PARQUET("parquet", "cli/src/test/resources/stored/1/plain.parquet"),
    HDF5("hdf5", "examples/data/demos.hdf5", Setting.of("groups", "/data/*")),
    PACKED_HDF5("hdf5", "reader-hdf5/src/test/resources/demos-earliest.h5.gz"),
    MCAP("mcap", fixture("mcap", "zstd.mcap")),
    ZARR("zarr", fixture("zarr", "replay3.zip")),
    TFRECORDS("tfrecords", fixture("tfrecord", "examples.tfrecord.gz")),
    TFDS("tfds", fixture("tfrecord", "tfds/episodes/arm/1.10.0")),
    LEROBOT("lerobot", fixture("lerobot", "cubes")),
    FILES("files", "examples/data/grasps.csv", Setting.of("contentColumn", "content")),
    VIDEOS("videos", fixture("files", "videos/moov-last.mp4"), Setting.of("probe", "true"));

    private final String reader;
    private final String path;

    @SuppressWarnings("ImmutableEnumChecker") // The array is never changed.
    private final Setting[] settings;

    Formats(String reader, String path, Setting... settings) {
        this.reader = reader;
        this.path = path;
        this.settings = settings;
    }

    private static String fixture(String module, String name) {
        return "extensions/reader-" + module + "/src/test/resources/" + name;
    }

    Path sample() {
        return Path.of("..", path);
    }

    Pipeline read(Setting... more) {
        return read(sample(), more);
    }

    Pipeline read(Path input, Setting... more) {
        return readFrom(input, more);
    }

    Pipeline readFrom(Object input, Setting... more) {
        Setting[] all = Stream.concat(Stream.of(settings), Stream.of(more)).toArray(Setting[]::new);
        return Sluice.readAs(reader, List.of(input), all).listener(new RunListener() {});
    }
}
