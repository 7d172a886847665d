package io.sluice.fuzz;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.MoreFiles;
import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.Field;
import io.sluice.data.JsonLines;
import io.sluice.expr.Expr;
import io.sluice.lens.Chunks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Saves an input as each reader expects it, and reads it. */
final class Reads {
    static final RunListener SILENCE = new RunListener() {};

    /** Far below the heap, so that only a length that is never checked can exhaust that. */
    private static final long CELL_BYTES = 4 << 20;

    /** A few bytes can rightly stand for billions of rows. */
    private static final int MOST_BLOCKS = 8;

    private static final int BLOCK_ROWS = 300;
    private static final int LARGEST_SPELLED = 1 << 20;
    private static final String TFDS_INFO = """
        {"name": "d", "version": "1.0.0", "fileFormat": "tfrecord", "splits": [{"name": "train", "shardLengths": ["1"]}]}""";

    private final Path folder;

    Reads(Path folder) throws IOException {
        this.folder = folder;
        MoreFiles.deleteDirectoryContents(folder, ALLOW_INSECURE);
    }

    void file(String format, byte[] input, Setting... settings) throws IOException {
        drain(open(format, Files.write(folder.resolve("input"), input), settings));
    }

    /** A filter brings in the statistics, the page index and the skipping of rows. */
    void parquet(byte[] input) throws IOException {
        Path file = Files.write(folder.resolve("input"), input);
        Pipeline whole = open("parquet", file);
        List<Field> fields = whole.schema().fields();
        if (input.length % 2 == 0 || fields.isEmpty()) {
            drain(whole);
            return;
        }
        Expr first = Expr.col(fields.get(0).name());
        Expr rare = fields.get(0).type().kind().isNumber() ? first.eq(3) : first.isNull();
        // Rows that a filter drops come in no block, so the count of blocks would not end the read.
        drain(whole.count() > 1 << 20 ? whole : open("parquet", file, ReadOptions.filter(rare)));
    }

    void hdf5(byte[] input) throws IOException {
        Pipeline file = open(
                "hdf5",
                Files.write(folder.resolve("input"), input),
                Setting.of("pictures", String.valueOf(input.length % 2 == 0)));
        file.describe(tree -> {});
        drain(file);
    }

    void bag(byte[] input) throws IOException {
        recording(Files.write(folder.resolve("input.bag"), input), input.length % 2 == 0);
    }

    /** Takes a database, and perhaps its {@code -wal} and its {@code -journal}. */
    void db3(byte[] input) throws IOException {
        Parts parts = new Parts(input);
        Files.write(folder.resolve("input.db3-wal"), parts.bytes(1));
        Files.write(folder.resolve("input.db3-journal"), parts.bytes(2));
        recording(Files.write(folder.resolve("input.db3"), parts.bytes(0)), Arrays.hashCode(input) % 2 == 0);
    }

    private static void recording(Path file, boolean allowsTruncated) {
        Pipeline recording = open("mcap", file, Setting.of("allowTruncated", String.valueOf(allowsTruncated)));
        recording.describe(tree -> {});
        drain(recording);
    }

    void video(byte[] input) throws IOException {
        drain(open("videos", Files.write(folder.resolve("input.mp4"), input), Setting.of("probe", "true")));
    }

    /** Takes a zipped store, or an array's metadata, the key of a chunk, and that chunk. */
    void zarr(byte[] input) throws IOException {
        Parts parts = new Parts(input);
        String way = input.length % 4 == 0 ? "table" : "splitLeadingAxis";
        Setting split = Setting.of(way, String.valueOf(input.length % 2 == 0));
        if (parts.size() == 1) {
            drain(open("zarr", Files.write(folder.resolve("input.zarr.zip"), input), split));
            return;
        }
        Files.write(folder.resolve(parts.text(0).contains("node_type") ? "zarr.json" : ".zarray"), parts.bytes(0));
        if (parts.text(1).matches("[c0-9]([./][0-9]){0,4}")) {
            Path chunk = folder.resolve(parts.text(1));
            MoreFiles.createParentDirectories(chunk);
            Files.write(chunk, parts.bytes(2));
        }
        open("zarr", folder).describe(tree -> {});
        drain(open("zarr", folder, split));
    }

    /** Takes a whole file, or TFDS's features (empty to infer them) and one example. */
    void tfrecord(byte[] input) throws IOException {
        Parts parts = new Parts(input);
        byte[] records = parts.size() == 1 ? input : Containers.tfrecordOf(parts.bytes(1));
        if (parts.size() == 1 || parts.text(0).isEmpty()) {
            file("tfrecords", records);
            return;
        }
        Files.writeString(folder.resolve("dataset_info.json"), TFDS_INFO);
        Files.write(folder.resolve("features.json"), parts.bytes(0));
        Files.write(folder.resolve("d-train.tfrecord-00000-of-00001"), records);
        open("tfds", folder).describe(tree -> {});
        Setting table = Setting.of("table", String.valueOf(input.length % 3 == 0));
        drain(open("tfds", folder, table, Setting.of("decodeImages", String.valueOf(input.length % 2 == 0))));
    }

    /** Takes a tar file, whose checksums are mended. */
    void webdataset(byte[] input) throws IOException {
        file(
                "webdataset",
                Containers.tarOf(input),
                Setting.of("scatteredKeys", "merge"),
                Setting.of("skipOtherMembers", "true"));
    }

    /** Takes a recording. The seeds are not compressed, so that changes reach the chunks. */
    void rrd(byte[] input) throws IOException {
        Path file = Files.write(folder.resolve("input.rrd"), input);
        Setting lenient = Setting.of("allowTruncated", String.valueOf(input.length % 2 == 0));
        try (Cursor<Chunk> chunks = Chunks.read(file.toString(), ReadOptions.MAX_CELL_BYTES.is(CELL_BYTES), lenient)
                .iterator()) {
            chunks.forEachRemaining(chunk -> spell(chunk.toBlock()));
        }
    }

    /** Takes an MP4, which is cut for a recording. */
    void clips(byte[] input) throws IOException {
        open("videos", Files.write(folder.resolve("input.mp4"), input))
                .writeAs("rerun", OutputStream.nullOutputStream());
    }

    private static Pipeline open(String format, Path input, Setting... own) {
        Setting[] bounds = {ReadOptions.MAX_CELL_BYTES.is(CELL_BYTES), ReadOptions.batchSize(BLOCK_ROWS)};
        return Sluice.readAs(format, input, ObjectArrays.concat(own, bounds, Setting.class))
                .workers(1)
                .listener(SILENCE);
    }

    private static void drain(Pipeline pipeline) {
        try (Cursor<Block> blocks = pipeline.blocks()) {
            for (int taken = 0; taken < MOST_BLOCKS && blocks.hasNext(); taken++) {
                spell(blocks.next());
            }
        }
    }

    /** Follows every offset and index of the columns. */
    static void spell(Block block) {
        if (block.byteSize() <= LARGEST_SPELLED && JsonLines.encode(block).length < block.rowCount()) {
            throw new AssertionError("a row has no line");
        }
    }
}
