package io.sluice;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.storage.Locations;
import io.sluice.spi.Cluster;
import io.sluice.spi.Description;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import io.sluice.spi.Source;
import java.nio.file.Files;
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

    /** Turns each row into any number of rows, each merged as by {@link #map}. */
    Pipeline flatMap(Function<Row, ? extends Iterable<?>> function, Field... dtypes);

    /** Replaces each run of {@code size} rows, the last perhaps shorter, by the rows that a function returns. */
    Pipeline batchMap(Function<List<Row>, ? extends Iterable<?>> function, int size, Field... dtypes);

    /** Replaces each block. */
    Pipeline mapTable(UnaryOperator<Block> function);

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
     * Runs each shard as a task of a cluster, and publishes what they wrote as one folder, all or nothing. Callbacks must be
     * serializable, and may see a row more than once.
     */
    WriteResult writeOn(Cluster cluster, String folder, Setting... settings);

    /** As {@link #write}, with the writer of this name. */
    WriteResult writeAs(String writer, String output, Setting... settings);

    /** Writes Parquet to the default output of a layout that has one. */
    WriteResult writeParquet(Setting... settings);

    /** Writes one Parquet file, or a folder of shards if the output ends in a slash. */
    default WriteResult writeParquet(String output, Setting... settings) {
        return writeAs("parquet", output, settings);
    }

    /** Writes one Parquet file, or shards if the path is a folder that exists. */
    default WriteResult writeParquet(Path output, Setting... settings) {
        return writeParquet(Locations.of(output) + (Files.isDirectory(output) ? "/" : ""), settings);
    }

    /** Writes JSON Lines, spelled as {@link Row#toString()} does: one file, or a folder if the output ends in a slash. */
    default WriteResult writeJsonl(String output, Setting... settings) {
        return writeAs("jsonl", output, settings);
    }

    /** Writes one file of JSON Lines, or shards if the path is a folder that exists. */
    default WriteResult writeJsonl(Path output, Setting... settings) {
        return writeJsonl(Locations.of(output) + (Files.isDirectory(output) ? "/" : ""), settings);
    }
}
