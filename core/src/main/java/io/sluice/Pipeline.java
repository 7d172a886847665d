package io.sluice;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.facade.Outputs;
import io.sluice.spi.Cluster;
import io.sluice.spi.Description;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import io.sluice.spi.Source;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A source and the steps after it. Pipelines are immutable, lazy and can be run again; building one does no I/O.
 *
 * <pre>{@code
 * Pipeline tips = Sluice.readParquet("trips/").filter(col("fare").gt(10)).select("tip");
 * long count = tips.count();
 * tips.writeParquet("tips.parquet");
 * }</pre>
 *
 * <p>Callbacks run once for each row, in order, on the thread that runs the pipeline. What they return may be a {@link
 * Row}, a record or a {@code Map} with text keys. Its values are copied as it is returned. Its columns take
 * their types from {@code dtypes}, or else from the columns that they replace, what a record declares, or the values.
 *
 * <p>Several threads may run one pipeline at once. Only Sluice implements this interface.
 */
public interface Pipeline extends Iterable<Row> {
    /** Runs on this many threads, the caller's included. The default is one for each core. Results never depend on it. */
    Pipeline workers(int count);

    /** Sends progress and warnings there, on the thread that runs the pipeline. By default warnings are logged. */
    Pipeline listener(RunListener listener);

    RunListener listener();

    /** Keeps the rows for which a condition is true. Null drops the row. */
    Pipeline filter(Expr condition);

    /** Keeps the rows that pass a callback. */
    Pipeline filter(Predicate<Row> test);

    /** Keeps these columns, or paths into structs, in this order. */
    Pipeline select(String... columns);

    /** Leaves these columns out. An unknown one fails the run. */
    Pipeline drop(String... columns);

    /** Renames a column in its place. A name that is taken fails the run. */
    Pipeline rename(String oldName, String newName);

    /** Replaces a column in place, or appends it. */
    Pipeline withColumn(String name, Expr value);

    /** Changes a column's type. Overflow, truncation and text that does not parse are errors. */
    Pipeline cast(String column, Type type);

    /** Makes a row of each element of equally long lists; other columns repeat. An empty or null list gives no row. */
    Pipeline explode(String... columns);

    /** Merges what a function returns into each row: its columns replace those of the same name, or are appended. */
    Pipeline map(Function<Row, ?> function, Field... dtypes);

    /**
     * As {@link #map}, for a slow function such as a call to a model: so many calls run at once, on threads of their own,
     * and the rows keep their order. The function must be thread-safe, and may return a {@code CompletionStage} of its row.
     * After a failure no call starts for a later row, and those in flight are interrupted.
     */
    Pipeline mapAsync(Function<Row, ?> function, int maxInFlight, Field... dtypes);

    /** Turns each row into any number of rows, each merged as by {@link #map}. */
    Pipeline flatMap(Function<Row, ? extends Iterable<?>> function, Field... dtypes);

    /** Replaces each run of {@code size} rows, the last perhaps shorter, by the rows that a function returns. */
    Pipeline batchMap(Function<List<Row>, ? extends Iterable<?>> function, int size, Field... dtypes);

    /** Replaces each block. */
    Pipeline mapTable(UnaryOperator<Block> function);

    /** Leaves the first rows out. */
    Pipeline skip(long rows);

    /** Keeps the first rows. Reading stops there. */
    Pipeline limit(long rows);

    /** Keeps each row with a chance from 0 to 1, in order. */
    Pipeline sample(double fraction, long seed);

    /** Keeps exactly so many rows, or all if there are fewer, in order. All are read before the first is given. */
    Pipeline sampleRows(long rows, long seed);

    /** Keeps the first of equal rows, in order. Null equals null and NaN equals NaN; -0.0 is not 0.0. */
    Pipeline distinct();

    /** Keeps the first of the rows that are equal in these columns, or paths into structs. */
    Pipeline distinctBy(String... columns);

    /** Puts all the rows in a random order, which follows from the seed and their count alone. */
    Pipeline shuffle(long seed);

    /** Adds the rows of other pipelines after these. Columns are matched by name, as those of several files are. */
    Pipeline concat(Pipeline... others);

    /** Takes each row as an episode and adds the struct {@code robot}, which {@link RobotRow} views. Settings come from {@link RobotOptions}. */
    Pipeline toRobotRows(Setting... settings);

    /** The output's columns. Text is read through to settle its types, and a callback that makes columns is run. */
    Schema schema();

    /**
     * The steps as text for people, after the reader and the columns and conditions that were pushed down to it. No row is read.
     *
     * <pre>{@code
     * System.out.print(Sluice.readParquet("trips/").filter(col("fare").gt(10)).select("tip").explain());
     * }</pre>
     */
    String explain();

    /**
     * What the reader tells of the inputs, as one tree for each file or one for them all. Steps play no part. No value is
     * read, unless the format is text and states no types.
     *
     * <pre>{@code
     * for (Description file : Sluice.read("trips/").describe()) {
     *     System.out.println(file.title() + ": " + file.children("row_groups").size());
     * }
     * }</pre>
     */
    default List<Description> describe() {
        List<Description> trees = new ArrayList<>();
        describe(trees::add);
        return trees;
    }

    /** The same, one tree at a time. */
    void describe(Consumer<Description> trees);

    /** The plan of the source, without running it. */
    List<Shard> listShards();

    /** The source alone, with its types settled and its read options applied, for running shards elsewhere. */
    Source source();

    /**
     * Lists the inputs, plans the shards and has a cluster settle the types, for an engine that then runs each shard,
     * steps included, by itself.
     */
    @Experimental
    ShardedPipeline sharded(Cluster cluster);

    /** The number of rows, from metadata if the format has it and no step changes it. */
    long count();

    /** Decodes every value, verifies every checksum and any sidecar, and returns the number of rows. */
    long check();

    /** The first rows after all steps. Reading stops there. */
    List<Row> take(int rows);

    /** All rows, in memory. */
    List<Row> materialize();

    /** The rows in source order. Close the cursor if you leave before its end. */
    @Override
    Cursor<Row> iterator();

    /** The blocks in source order, none of them empty. Close the cursor if you leave before its end. */
    Cursor<Block> blocks();

    /**
     * Blocks of exactly so many rows, the last perhaps shorter. {@link Block#tensor} gives their numbers as flat arrays.
     * Close the cursor if you leave before its end.
     */
    Cursor<Block> batches(int rows);

    /**
     * A result for each block, in source order. Close the cursor if you leave before its end.
     *
     * @param planner sees each block in order on the calling thread, and returns work that runs on any of the threads
     */
    <T> Cursor<T> blocks(Function<Block, Supplier<T>> planner);

    /** The blocks as the start of a {@link Flow}, whose operators run on this pipeline's threads. */
    Flow<Block> flow();

    /** The rows in source order. Close the stream if you leave before its end. */
    Stream<Row> stream();

    /** The rows as records or beans, as {@link Row#as(Class)} makes them. In CSV and JSON, each component's type says how it is parsed. */
    <R> Stream<R> stream(Class<R> recordClass);

    /** Writes with the writer that the output's extension names, or else Parquet. A failure leaves nothing behind. */
    WriteResult write(String output, Setting... settings);

    /**
     * The same to a path. It is a folder if one is there, with {@link WriteOptions#folder()}, or with a setting that needs
     * one, such as {@code shardSize}.
     */
    default WriteResult write(Path output, Setting... settings) {
        return write(Outputs.of(output, settings), settings);
    }

    /**
     * Runs each shard as a task of a cluster, and publishes what they wrote as one folder, all or nothing. Callbacks must be
     * serializable, and may see a row more than once.
     */
    WriteResult writeOn(Cluster cluster, String folder, Setting... settings);

    /** As {@link #write}, with the writer of this name. */
    WriteResult writeAs(String writer, String output, Setting... settings);

    /** As {@link #writeOn}, with the writer of this name. */
    WriteResult writeAs(String writer, Cluster cluster, String folder, Setting... settings);

    default WriteResult writeAs(String writer, Path output, Setting... settings) {
        return writeAs(writer, Outputs.of(output, settings), settings);
    }

    /**
     * Writes one file to a stream as it is encoded, perhaps from another thread, and then flushes the stream but leaves it
     * open. A stream cannot be all or nothing: after a failure, discard what it has been given.
     */
    WriteResult writeAs(String writer, OutputStream out, Setting... settings);

    /** Writes Parquet to the default output of a layout that has one. */
    WriteResult writeParquet(Setting... settings);

    /** Writes Parquet: one file, or a folder of shards if the output ends in a slash. */
    default WriteResult writeParquet(String output, Setting... settings) {
        return writeAs("parquet", output, settings);
    }

    default WriteResult writeParquet(Path output, Setting... settings) {
        return writeAs("parquet", output, settings);
    }

    default WriteResult writeParquet(OutputStream out, Setting... settings) {
        return writeAs("parquet", out, settings);
    }

    /** Writes JSON Lines, spelled as {@link Row#toString()} does: one file, or a folder of shards if the output ends in a slash. */
    default WriteResult writeJsonl(String output, Setting... settings) {
        return writeAs("jsonl", output, settings);
    }

    default WriteResult writeJsonl(Path output, Setting... settings) {
        return writeAs("jsonl", output, settings);
    }

    default WriteResult writeJsonl(OutputStream out, Setting... settings) {
        return writeAs("jsonl", out, settings);
    }

    /** Writes a LeRobot dataset, of rows that are episodes or frames. It takes {@link RobotOptions} too. */
    default WriteResult writeLerobot(String folder, Setting... settings) {
        return writeAs("lerobot", folder, settings);
    }

    default WriteResult writeLerobot(Path folder, Setting... settings) {
        return writeAs("lerobot", folder, settings);
    }

    /** Writes CSV: one file, or a folder of shards if the output ends in a slash. */
    default WriteResult writeCsv(String output, Setting... settings) {
        return writeAs("csv", output, settings);
    }

    default WriteResult writeCsv(Path output, Setting... settings) {
        return writeAs("csv", output, settings);
    }

    default WriteResult writeCsv(OutputStream out, Setting... settings) {
        return writeAs("csv", out, settings);
    }

    /** Writes Arrow IPC: one file, or a folder of shards if the output ends in a slash. */
    default WriteResult writeArrow(String output, Setting... settings) {
        return writeAs("arrow", output, settings);
    }

    default WriteResult writeArrow(Path output, Setting... settings) {
        return writeAs("arrow", output, settings);
    }

    default WriteResult writeArrow(OutputStream out, Setting... settings) {
        return writeAs("arrow", out, settings);
    }
}
