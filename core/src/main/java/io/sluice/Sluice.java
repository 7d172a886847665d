package io.sluice;

import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.internal.data.RowBlocks;
import io.sluice.internal.datasets.ReadSpec;
import io.sluice.internal.facade.LazyPipeline;
import io.sluice.internal.facade.Outputs;
import io.sluice.internal.facade.RollingTableWriter;
import io.sluice.spi.Source;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a pipeline starts.
 *
 * <pre>{@code
 * List<Row> first = Sluice.read("trips.csv").take(5);
 * Sluice.readJsonl("logs/", ReadOptions.maxRows(1000)).writeParquet("logs.parquet");
 * }</pre>
 *
 * <p>An input is a file, a folder, a glob or {@code -} for standard input, given as a string, a {@code Path} or a list of
 * them. It may also be an {@code InputStream}, a {@code byte[]} or a {@code SeekableByteChannel}, which must not change
 * while the pipeline is in use, and which you close. Settings come from {@link ReadOptions} and from the reader's own options. Readers are found on the thread's
 * context class loader; the error for a missing one names the module to add.
 */
public final class Sluice {
    private Sluice() {}

    /** Reads inputs whose format is told by their names or first bytes. */
    public static Pipeline read(List<?> inputs, Setting... settings) {
        return LazyPipeline.reading(ReadSpec.of(null, inputs, List.of(settings)));
    }

    public static Pipeline read(String input, Setting... settings) {
        return read(List.of(input), settings);
    }

    public static Pipeline read(Path input, Setting... settings) {
        return read(List.of(input), settings);
    }

    public static Pipeline read(InputStream input, Setting... settings) {
        return read(List.of(input), settings);
    }

    public static Pipeline read(byte[] input, Setting... settings) {
        return read(List.of(input), settings);
    }

    public static Pipeline read(SeekableByteChannel input, Setting... settings) {
        return read(List.of(input), settings);
    }

    /** Reads with the reader of this name. */
    public static Pipeline readAs(String reader, List<?> inputs, Setting... settings) {
        return LazyPipeline.reading(ReadSpec.of(reader, inputs, List.of(settings)));
    }

    public static Pipeline readAs(String reader, String input, Setting... settings) {
        return readAs(reader, List.of(input), settings);
    }

    public static Pipeline readAs(String reader, Path input, Setting... settings) {
        return readAs(reader, List.of(input), settings);
    }

    public static Pipeline readAs(String reader, InputStream input, Setting... settings) {
        return readAs(reader, List.of(input), settings);
    }

    public static Pipeline readAs(String reader, byte[] input, Setting... settings) {
        return readAs(reader, List.of(input), settings);
    }

    public static Pipeline readAs(String reader, SeekableByteChannel input, Setting... settings) {
        return readAs(reader, List.of(input), settings);
    }

    /** Reads CSV or TSV files. */
    public static Pipeline readCsv(List<?> inputs, Setting... settings) {
        return readAs("csv", inputs, settings);
    }

    public static Pipeline readCsv(String input, Setting... settings) {
        return readCsv(List.of(input), settings);
    }

    public static Pipeline readCsv(Path input, Setting... settings) {
        return readCsv(List.of(input), settings);
    }

    public static Pipeline readCsv(InputStream input, Setting... settings) {
        return readCsv(List.of(input), settings);
    }

    public static Pipeline readCsv(byte[] input, Setting... settings) {
        return readCsv(List.of(input), settings);
    }

    public static Pipeline readCsv(SeekableByteChannel input, Setting... settings) {
        return readCsv(List.of(input), settings);
    }

    /** Reads JSON files: an object is a row, and so is each object of an array. */
    public static Pipeline readJson(List<?> inputs, Setting... settings) {
        return readAs("json", inputs, settings);
    }

    public static Pipeline readJson(String input, Setting... settings) {
        return readJson(List.of(input), settings);
    }

    public static Pipeline readJson(Path input, Setting... settings) {
        return readJson(List.of(input), settings);
    }

    public static Pipeline readJson(InputStream input, Setting... settings) {
        return readJson(List.of(input), settings);
    }

    public static Pipeline readJson(byte[] input, Setting... settings) {
        return readJson(List.of(input), settings);
    }

    public static Pipeline readJson(SeekableByteChannel input, Setting... settings) {
        return readJson(List.of(input), settings);
    }

    /** Reads JSON Lines files. */
    public static Pipeline readJsonl(List<?> inputs, Setting... settings) {
        return readAs("jsonl", inputs, settings);
    }

    public static Pipeline readJsonl(String input, Setting... settings) {
        return readJsonl(List.of(input), settings);
    }

    public static Pipeline readJsonl(Path input, Setting... settings) {
        return readJsonl(List.of(input), settings);
    }

    public static Pipeline readJsonl(InputStream input, Setting... settings) {
        return readJsonl(List.of(input), settings);
    }

    public static Pipeline readJsonl(byte[] input, Setting... settings) {
        return readJsonl(List.of(input), settings);
    }

    public static Pipeline readJsonl(SeekableByteChannel input, Setting... settings) {
        return readJsonl(List.of(input), settings);
    }

    /** Reads Parquet files. */
    public static Pipeline readParquet(List<?> inputs, Setting... settings) {
        return readAs("parquet", inputs, settings);
    }

    public static Pipeline readParquet(String input, Setting... settings) {
        return readParquet(List.of(input), settings);
    }

    public static Pipeline readParquet(Path input, Setting... settings) {
        return readParquet(List.of(input), settings);
    }

    public static Pipeline readParquet(InputStream input, Setting... settings) {
        return readParquet(List.of(input), settings);
    }

    public static Pipeline readParquet(byte[] input, Setting... settings) {
        return readParquet(List.of(input), settings);
    }

    public static Pipeline readParquet(SeekableByteChannel input, Setting... settings) {
        return readParquet(List.of(input), settings);
    }

    /** Reads Arrow IPC files or streams. */
    public static Pipeline readArrow(List<?> inputs, Setting... settings) {
        return readAs("arrow", inputs, settings);
    }

    public static Pipeline readArrow(String input, Setting... settings) {
        return readArrow(List.of(input), settings);
    }

    public static Pipeline readArrow(Path input, Setting... settings) {
        return readArrow(List.of(input), settings);
    }

    public static Pipeline readArrow(InputStream input, Setting... settings) {
        return readArrow(List.of(input), settings);
    }

    public static Pipeline readArrow(byte[] input, Setting... settings) {
        return readArrow(List.of(input), settings);
    }

    public static Pipeline readArrow(SeekableByteChannel input, Setting... settings) {
        return readArrow(List.of(input), settings);
    }

    /** Reads WebDataset shards. */
    public static Pipeline readWebDataset(List<?> inputs, Setting... settings) {
        return readAs("webdataset", inputs, settings);
    }

    public static Pipeline readWebDataset(String input, Setting... settings) {
        return readWebDataset(List.of(input), settings);
    }

    public static Pipeline readWebDataset(Path input, Setting... settings) {
        return readWebDataset(List.of(input), settings);
    }

    /** Reads any files, as one row each. */
    public static Pipeline readFiles(List<?> inputs, Setting... settings) {
        return readAs("files", inputs, settings);
    }

    public static Pipeline readFiles(String input, Setting... settings) {
        return readFiles(List.of(input), settings);
    }

    public static Pipeline readFiles(Path input, Setting... settings) {
        return readFiles(List.of(input), settings);
    }

    /** Reads video files, as one row each. */
    public static Pipeline readVideos(List<?> inputs, Setting... settings) {
        return readAs("videos", inputs, settings);
    }

    public static Pipeline readVideos(String input, Setting... settings) {
        return readVideos(List.of(input), settings);
    }

    public static Pipeline readVideos(Path input, Setting... settings) {
        return readVideos(List.of(input), settings);
    }

    /** Reads HDF5 files. */
    public static Pipeline readHdf5(List<?> inputs, Setting... settings) {
        return readAs("hdf5", inputs, settings);
    }

    public static Pipeline readHdf5(String input, Setting... settings) {
        return readHdf5(List.of(input), settings);
    }

    public static Pipeline readHdf5(Path input, Setting... settings) {
        return readHdf5(List.of(input), settings);
    }

    /** Reads Zarr stores. */
    public static Pipeline readZarr(List<?> inputs, Setting... settings) {
        return readAs("zarr", inputs, settings);
    }

    public static Pipeline readZarr(String input, Setting... settings) {
        return readZarr(List.of(input), settings);
    }

    public static Pipeline readZarr(Path input, Setting... settings) {
        return readZarr(List.of(input), settings);
    }

    /** Reads MCAP recordings. */
    public static Pipeline readMcap(List<?> inputs, Setting... settings) {
        return readAs("mcap", inputs, settings);
    }

    public static Pipeline readMcap(String input, Setting... settings) {
        return readMcap(List.of(input), settings);
    }

    public static Pipeline readMcap(Path input, Setting... settings) {
        return readMcap(List.of(input), settings);
    }

    /** Reads a dataset on the Hugging Face Hub. */
    public static Pipeline readHfDataset(List<?> inputs, Setting... settings) {
        return readAs("hf", inputs, settings);
    }

    public static Pipeline readHfDataset(String input, Setting... settings) {
        return readHfDataset(List.of(input), settings);
    }

    public static Pipeline readHfDataset(Path input, Setting... settings) {
        return readHfDataset(List.of(input), settings);
    }

    /** Reads a LeRobot dataset. */
    public static Pipeline readLerobot(List<?> inputs, Setting... settings) {
        return readAs("lerobot", inputs, settings);
    }

    public static Pipeline readLerobot(String input, Setting... settings) {
        return readLerobot(List.of(input), settings);
    }

    public static Pipeline readLerobot(Path input, Setting... settings) {
        return readLerobot(List.of(input), settings);
    }

    /** Reads TFRecord files. */
    public static Pipeline readTfrecords(List<?> inputs, Setting... settings) {
        return readAs("tfrecords", inputs, settings);
    }

    public static Pipeline readTfrecords(String input, Setting... settings) {
        return readTfrecords(List.of(input), settings);
    }

    public static Pipeline readTfrecords(Path input, Setting... settings) {
        return readTfrecords(List.of(input), settings);
    }

    /** Reads a TensorFlow Datasets folder. */
    public static Pipeline readTfds(List<?> inputs, Setting... settings) {
        return readAs("tfds", inputs, settings);
    }

    public static Pipeline readTfds(String input, Setting... settings) {
        return readTfds(List.of(input), settings);
    }

    public static Pipeline readTfds(Path input, Setting... settings) {
        return readTfds(List.of(input), settings);
    }

    /** Reads a Lance dataset. */
    public static Pipeline loadLance(List<?> inputs, Setting... settings) {
        return readAs("lance", inputs, settings);
    }

    public static Pipeline loadLance(String input, Setting... settings) {
        return loadLance(List.of(input), settings);
    }

    public static Pipeline loadLance(Path input, Setting... settings) {
        return loadLance(List.of(input), settings);
    }

    /**
     * Rows from memory: records, beans, maps with text keys, or other {@link Row}s. Their values are copied at once. Types come
     * from {@code dtypes}, or else from what the records declare, or else from the values.
     */
    public static Pipeline fromRows(List<?> rows, Field... dtypes) {
        return LazyPipeline.reading(ReadSpec.ofRows(null, rows, List.of(dtypes)));
    }

    /** Records or beans from memory, with the columns that their class declares even if there is no record. */
    public static <R> Pipeline fromRows(Class<R> recordClass, Iterable<? extends R> rows, Field... dtypes) {
        return LazyPipeline.reading(ReadSpec.ofRows(recordClass, rows, List.of(dtypes)));
    }

    /** The rows of a source that is already open. Each run of the pipeline plans and reads it anew. */
    public static Pipeline fromSource(Source source) {
        return LazyPipeline.reading(ReadSpec.ofSource(source));
    }

    /**
     * Opens a write that rows are pushed to, in the format that the output's name asks for, or else Parquet. It takes the
     * settings of that writer, and those of {@link RollOptions}.
     */
    public static <R> TableWriter<R> newWriter(String output, Class<R> rowClass, Setting... settings) {
        return new RollingTableWriter<>(null, output, schemaOf(rowClass), List.of(settings));
    }

    public static <R> TableWriter<R> newWriter(Path output, Class<R> rowClass, Setting... settings) {
        return newWriter(Outputs.of(output, settings), rowClass, settings);
    }

    /** The same with a schema of your own, for blocks and for rows of any kind: records, maps with text keys or {@link Row}s. */
    public static TableWriter<Object> newWriter(String output, Schema schema, Setting... settings) {
        return new RollingTableWriter<>(null, output, schema, List.of(settings));
    }

    public static TableWriter<Object> newWriter(Path output, Schema schema, Setting... settings) {
        return newWriter(Outputs.of(output, settings), schema, settings);
    }

    /** The same with the writer of this name. */
    public static TableWriter<Object> newWriterAs(String writer, String output, Schema schema, Setting... settings) {
        return new RollingTableWriter<>(writer, output, schema, List.of(settings));
    }

    /** The columns that a class declares, with any types that are stated in their place. */
    public static Schema schemaOf(Class<?> rowClass, Field... dtypes) {
        return RowBlocks.of(rowClass, List.of(), List.of(dtypes)).schema();
    }
}
