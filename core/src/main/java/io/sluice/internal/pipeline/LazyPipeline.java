package io.sluice.internal.pipeline;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.data.Columns;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.internal.expr.Conditions;
import io.sluice.internal.robot.Episodes;
import io.sluice.internal.source.ReadSpec;
import io.sluice.spi.Cluster;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import io.sluice.spi.Source;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The one {@link Pipeline}. */
public final class LazyPipeline implements Pipeline {
    private final Recipe recipe;

    LazyPipeline(Recipe recipe) {
        this.recipe = recipe;
    }

    public static Pipeline reading(ReadSpec spec) {
        return new LazyPipeline(new Recipe(spec, List.of(), null, 0, new RunListener() {}));
    }

    private Pipeline then(Step step) {
        return new LazyPipeline(recipe.then(step));
    }

    private Pipeline onColumns(Step.Operator<Block> function, Step.Operator<RecordDtypes> inputDtypes) {
        return then(new Step.Pure(function, true, inputDtypes));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new OptionException(otherwise);
        }
    }

    private static List<String> distinct(String step, String... columns) {
        require(
                columns.length > 0 && Set.copyOf(List.of(columns)).size() == columns.length,
                step + " needs one or more different columns");
        return List.of(columns);
    }

    @Override
    public Pipeline workers(int count) {
        require(count > 0, "workers must be at least 1, not " + count);
        return new LazyPipeline(
                new Recipe(recipe.spec(), recipe.steps(), recipe.firstSelection(), count, recipe.listener()));
    }

    @Override
    public Pipeline listener(RunListener listener) {
        return new LazyPipeline(
                new Recipe(recipe.spec(), recipe.steps(), recipe.firstSelection(), recipe.workers(), listener));
    }

    @Override
    public RunListener listener() {
        return recipe.listener();
    }

    @Override
    public Pipeline filter(Expr condition) {
        return then(new Step.Pure(
                block -> Conditions.keep(block, condition.evaluate(block)),
                false,
                wanted -> wanted.testing(condition.columns())));
    }

    @Override
    public Pipeline filter(Predicate<Row> test) {
        return then(Callbacks.filter(test));
    }

    @Override
    public Pipeline select(String... columns) {
        List<String> names = distinct("select", columns);
        Recipe base = recipe.steps().isEmpty()
                ? new Recipe(recipe.spec(), List.of(), names, recipe.workers(), recipe.listener())
                : recipe;
        return new LazyPipeline(base).onColumns(block -> Columns.select(block, names), wanted -> wanted);
    }

    @Override
    public Pipeline drop(String... columns) {
        List<String> names = distinct("drop", columns);
        return onColumns(block -> Columns.drop(block, names), wanted -> wanted.without(names));
    }

    @Override
    public Pipeline rename(String oldName, String newName) {
        return onColumns(
                block -> Columns.rename(block, oldName, newName), wanted -> wanted.beforeRename(oldName, newName));
    }

    @Override
    public Pipeline withColumn(String name, Expr value) {
        return onColumns(
                block -> {
                    Column column = Columns.named(name, () -> value.evaluate(block));
                    return Columns.put(block, Field.of(name, column.type()), column);
                },
                wanted -> wanted.without(List.of(name)).without(value.columns()));
    }

    @Override
    public Pipeline cast(String column, Type type) {
        return onColumns(block -> Columns.cast(block, column, type), wanted -> wanted.without(List.of(column)));
    }

    @Override
    public Pipeline explode(String... columns) {
        List<String> names = distinct("explode", columns);
        return then(
                new Step.Pure(block -> Columns.explode(block, names), false, wanted -> wanted.beforeExplode(names)));
    }

    @Override
    public Pipeline map(Function<Row, ?> function, Field... dtypes) {
        return then(Callbacks.map(function, List.of(dtypes)));
    }

    @Override
    public Pipeline flatMap(Function<Row, ? extends Iterable<?>> function, Field... dtypes) {
        return then(Callbacks.flatMap(function, List.of(dtypes)));
    }

    @Override
    public Pipeline batchMap(Function<List<Row>, ? extends Iterable<?>> function, int size, Field... dtypes) {
        require(size > 0, "a batch has at least one row, not " + size);
        return then(Callbacks.batchMap(function, size, List.of(dtypes)));
    }

    @Override
    public Pipeline mapTable(UnaryOperator<Block> function) {
        return then(Callbacks.mapTable(function));
    }

    @Override
    public Pipeline toRobotRows(Setting... settings) {
        List<Setting> given = List.of(settings);
        Episodes.checked(given);
        return onColumns(block -> Episodes.addTo(block, Episodes.checked(given)), wanted -> RecordDtypes.NONE);
    }

    @Override
    public Schema schema() {
        Execution execution = Execution.of(recipe);
        return recipe.hasOpenSchema() ? execution.run(Pass::unitedSchema) : execution.settledSchema();
    }

    @Override
    public List<Shard> listShards() {
        return Execution.of(recipe).plan();
    }

    @Override
    public Source source() {
        return Execution.of(new Recipe(recipe.spec(), List.of(), null, recipe.workers(), recipe.listener()))
                .settledSource();
    }

    @Override
    public ShardedPipeline sharded(Cluster cluster) {
        return Sharded.of(Execution.of(recipe), recipe, cluster);
    }

    @Override
    public long count() {
        if (!Recipe.keepRows(recipe.steps())) {
            return decoding().run(Pass::count);
        }
        Execution execution = Execution.withoutColumns(recipe.withSteps(List.of()));
        if (execution.request().settings().find(ReadOptions.DTYPES).isPresent()) {
            execution.settledSchema(); // Refuses a name that matches nothing.
        }
        return execution.countFromMetadata().orElseGet(() -> execution.run(Pass::count));
    }

    @Override
    public long check() {
        Execution execution = decoding();
        execution.verify();
        return execution.run(Pass::count);
    }

    /** Dropping the values on the worker lets it run on without waiting for the caller. */
    private Execution decoding() {
        Step forget = new Step.Pure(block -> new Block(Schema.of(), block.rowCount(), List.of()), true);
        return Execution.of(recipe.then(forget));
    }

    @Override
    public List<Row> take(int rows) {
        require(rows >= 0, "cannot take " + rows + " rows");
        return rows == 0 ? List.of() : Execution.taking(recipe, rows).run(pass -> pass.rows(rows));
    }

    @Override
    public List<Row> materialize() {
        return Execution.of(recipe).run(pass -> pass.rows(Integer.MAX_VALUE));
    }

    @Override
    public Cursor<Block> blocks() {
        return blockCursor();
    }

    @Override
    public <T> Cursor<T> blocks(Function<Block, Supplier<T>> planner) {
        return new MappedCursor<>(blockCursor(), planner);
    }

    private BlockCursor blockCursor() {
        return new BlockCursor(() -> Execution.of(recipe).settledPass());
    }

    @Override
    public Cursor<Row> iterator() {
        return new RowCursor(blocks());
    }

    @Override
    public void forEach(Consumer<? super Row> action) {
        try (Cursor<Row> rows = iterator()) {
            rows.forEachRemaining(action);
        }
    }

    @Override
    public Stream<Row> stream() {
        return RowCursor.stream(blocks());
    }

    @Override
    public <R extends Record> Stream<R> stream(Class<R> recordClass) {
        return new RecordStream<>(recipe, recordClass).stream();
    }

    @Override
    public WriteResult write(String output, Setting... settings) {
        return Writing.run(recipe, OutputChecks.writerFor(recipe.spec().plugins(), output), output, List.of(settings));
    }

    @Override
    public WriteResult writeOn(Cluster cluster, String folder, Setting... settings) {
        return ClusterWriting.run(
                recipe, cluster, OutputChecks.writerFor(recipe.spec().plugins(), folder), folder, List.of(settings));
    }

    @Override
    public WriteResult writeAs(String writer, String output, Setting... settings) {
        return Writing.run(recipe, recipe.spec().plugins().writer(writer), output, List.of(settings));
    }

    @Override
    public WriteResult writeParquet(Setting... settings) {
        return Writing.run(recipe, recipe.spec().plugins().writer("parquet"), null, List.of(settings));
    }
}
