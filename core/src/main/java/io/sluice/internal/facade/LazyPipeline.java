package io.sluice.internal.facade;

import io.sluice.Cursor;
import io.sluice.Flow;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.datasets.ReadSpec;
import io.sluice.internal.engine.BlockCursor;
import io.sluice.internal.engine.Callbacks;
import io.sluice.internal.engine.ClusterWriting;
import io.sluice.internal.engine.ColumnStep;
import io.sluice.internal.engine.Concat;
import io.sluice.internal.engine.Execution;
import io.sluice.internal.engine.Inlet;
import io.sluice.internal.engine.OutputChecks;
import io.sluice.internal.engine.Pass;
import io.sluice.internal.engine.Query;
import io.sluice.internal.engine.Recipe;
import io.sluice.internal.engine.RecordStream;
import io.sluice.internal.engine.RowCursor;
import io.sluice.internal.engine.RowStep;
import io.sluice.internal.engine.Sharded;
import io.sluice.internal.engine.Step;
import io.sluice.internal.engine.Writing;
import io.sluice.internal.episodes.Episodes;
import io.sluice.spi.Cluster;
import io.sluice.spi.Description;
import io.sluice.spi.Operator;
import io.sluice.spi.Shard;
import io.sluice.spi.ShardedPipeline;
import io.sluice.spi.Source;
import io.sluice.spi.Writer;
import java.io.OutputStream;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one {@link Pipeline}. */
public final class LazyPipeline implements Pipeline {
    /** A block of slow calls is given only when all have ended, so it is kept short. */
    private static final int ROWS_PER_ASYNC_BLOCK = 64;

    private final Recipe recipe;

    LazyPipeline(Recipe recipe) {
        this.recipe = recipe;
    }

    public static Pipeline reading(ReadSpec spec) {
        return new LazyPipeline(new Recipe(spec, List.of(), 0, new RunListener() {}));
    }

    private Pipeline then(Step step) {
        return new LazyPipeline(recipe.then(step));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new OptionException(otherwise);
        }
    }

    private static List<String> different(String step, String... columns) {
        require(
                columns.length > 0 && Set.copyOf(List.of(columns)).size() == columns.length,
                step + " needs one or more different columns");
        return List.of(columns);
    }

    @Override
    public Pipeline workers(int count) {
        require(count > 0, "workers must be at least 1, not " + count);
        return new LazyPipeline(new Recipe(recipe.spec(), recipe.steps(), count, recipe.listener()));
    }

    @Override
    public Pipeline listener(RunListener listener) {
        return new LazyPipeline(new Recipe(recipe.spec(), recipe.steps(), recipe.workers(), listener));
    }

    @Override
    public RunListener listener() {
        return recipe.listener();
    }

    @Override
    public Pipeline filter(Expr condition) {
        return then(new ColumnStep.Filter(condition));
    }

    @Override
    public Pipeline filter(Predicate<Row> test) {
        return then(Callbacks.filter(test));
    }

    @Override
    public Pipeline select(String... columns) {
        return then(new ColumnStep.Select(different("select", columns)));
    }

    @Override
    public Pipeline drop(String... columns) {
        return then(new ColumnStep.Drop(different("drop", columns)));
    }

    @Override
    public Pipeline rename(String oldName, String newName) {
        return then(new ColumnStep.Rename(oldName, newName));
    }

    @Override
    public Pipeline withColumn(String name, Expr value) {
        return then(new ColumnStep.WithColumn(name, value));
    }

    @Override
    public Pipeline cast(String column, Type type) {
        return then(new ColumnStep.Cast(column, type));
    }

    @Override
    public Pipeline explode(String... columns) {
        return then(new ColumnStep.Explode(different("explode", columns)));
    }

    @Override
    public Pipeline map(Function<Row, ?> function, Field... dtypes) {
        return then(Callbacks.map(function, List.of(dtypes)));
    }

    @Override
    public Pipeline mapAsync(Function<Row, ?> function, int maxInFlight, Field... dtypes) {
        require(maxInFlight > 0, "maxInFlight must be at least 1, not " + maxInFlight);
        return new LazyPipeline(recipe.then(new RowStep.Slices(ROWS_PER_ASYNC_BLOCK))
                .then(Callbacks.mapAsync(function, maxInFlight, List.of(dtypes))));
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
    public Pipeline skip(long rows) {
        require(rows >= 0, "cannot skip " + rows + " rows");
        return then(new RowStep.Range(rows, Long.MAX_VALUE));
    }

    @Override
    public Pipeline limit(long rows) {
        require(rows >= 0, "cannot keep " + rows + " rows");
        return then(new RowStep.Range(0, rows));
    }

    @Override
    public Pipeline sample(double fraction, long seed) {
        require(
                fraction >= 0 && fraction <= 1,
                "sample takes a fraction from 0 to 1, not " + fraction + "; sampleRows takes a count");
        return then(new RowStep.Sample(fraction, seed));
    }

    @Override
    public Pipeline sampleRows(long rows, long seed) {
        require(rows >= 0, "cannot sample " + rows + " rows");
        return then(new RowStep.SampleRows(rows, seed));
    }

    @Override
    public Pipeline distinct() {
        return then(new RowStep.Firsts(List.of()));
    }

    @Override
    public Pipeline distinctBy(String... columns) {
        return then(new RowStep.Firsts(different("distinctBy", columns)));
    }

    @Override
    public Pipeline shuffle(long seed) {
        return then(new RowStep.Shuffled(seed));
    }

    @Override
    public Pipeline concat(Pipeline... others) {
        return then(new Concat(
                Stream.of(others).map(other -> ((LazyPipeline) other).recipe).toList()));
    }

    @Override
    public Pipeline toRobotRows(Setting... settings) {
        List<Setting> given = List.of(settings);
        Episodes.checked(given);
        return then(new ColumnStep.Opaque("toRobotRows", new EpisodeFeed.RobotRows(given), null));
    }

    @Override
    public Schema schema() {
        Execution execution = Execution.of(recipe);
        return recipe.hasOpenSchema() ? execution.run(Pass::unitedSchema) : execution.settledSchema();
    }

    @Override
    public String explain() {
        return Query.of(recipe, OptionalLong.empty(), scan -> scan).explain();
    }

    @Override
    public List<Shard> listShards() {
        return Execution.of(recipe).plan();
    }

    @Override
    public void describe(Consumer<Description> trees) {
        Execution.describe(recipe, trees);
    }

    @Override
    public Source source() {
        return Execution.of(new Recipe(recipe.spec(), List.of(), recipe.workers(), recipe.listener()))
                .settledSource();
    }

    @Override
    public ShardedPipeline sharded(Cluster cluster) {
        return new LazyShards(Sharded.of(Execution.of(recipe), recipe, cluster));
    }

    @Override
    public long count() {
        if (!Recipe.keepRows(recipe.steps())) {
            return Execution.of(forgetting(Set.of())).run(Pass::count);
        }
        Execution execution = Execution.withoutColumns(recipe.withSteps(List.of()));
        if (execution.request().settings().find(ReadOptions.DTYPES).isPresent()) {
            execution.settledSchema(); // Refuses a name that matches nothing.
        }
        return execution.countFromMetadata().orElseGet(() -> execution.run(Pass::count));
    }

    @Override
    public long check() {
        Execution execution = Execution.verified(forgetting(null));
        boolean isDecoded = execution.request().reader().verifiesValues()
                && recipe.steps().isEmpty()
                && execution.request().settings().find(ReadOptions.DTYPES).isEmpty();
        return isDecoded ? count() : execution.run(Pass::count);
    }

    /** Dropping the values on the worker lets it run on without waiting for the caller. */
    private Recipe forgetting(@Nullable Set<String> columns) {
        return recipe.then(
                new ColumnStep.Opaque("count", block -> new Block(Schema.of(), block.rowCount(), List.of()), columns));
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
    public Cursor<Block> batches(int rows) {
        require(rows > 0, "a batch has at least one row, not " + rows);
        return then(new RowStep.Batches(rows)).blocks();
    }

    @Override
    public <T> Cursor<T> blocks(Function<Block, Supplier<T>> planner) {
        Operator<Block, Supplier<T>> plan = Operator.ordered((block, output) -> output.accept(planner.apply(block)));
        Operator<Supplier<T>, T> work = (planned, output) -> output.accept(planned.get());
        return flow().then(() -> plan).then(() -> work).iterator();
    }

    @Override
    public Flow<Block> flow() {
        return LazyFlow.from(() -> {
            BlockCursor blocks = blockCursor();
            return new Inlet<>(blocks, blocks::workers, blocks::close);
        });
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
    public <R> Stream<R> stream(Class<R> recordClass) {
        return new RecordStream<>(recipe, recordClass).stream();
    }

    @Override
    public WriteResult write(String named, Setting... settings) {
        String output = Outputs.of(named, List.of(settings));
        return write(OutputChecks.writerFor(recipe.spec().plugins(), output), null, output, List.of(settings));
    }

    @Override
    public WriteResult writeOn(Cluster cluster, String named, Setting... settings) {
        String folder = Outputs.of(named, List.of(settings));
        return write(OutputChecks.writerFor(recipe.spec().plugins(), folder), cluster, folder, List.of(settings));
    }

    @Override
    public WriteResult writeAs(String writer, String output, Setting... settings) {
        List<Setting> given = List.of(settings);
        return write(recipe.spec().plugins().writer(writer), null, Outputs.of(output, given), given);
    }

    @Override
    public WriteResult writeAs(String writer, Cluster cluster, String folder, Setting... settings) {
        List<Setting> given = List.of(settings);
        return write(recipe.spec().plugins().writer(writer), cluster, Outputs.of(folder, given), given);
    }

    private WriteResult write(Writer writer, @Nullable Cluster cluster, String named, List<Setting> given) {
        Set<Writer.Need> needs = named.isEmpty() ? Set.of() : writer.prepare(named, writer.settingsOf(given));
        String output = (needs.contains(Writer.Need.FOLDER) && !named.endsWith("/")) ? named + "/" : named;
        EpisodeFeed feed = needs.contains(Writer.Need.EPISODES)
                ? EpisodeFeed.of(recipe, writer, given, /* maySplit= */ cluster == null)
                : new EpisodeFeed(recipe, given, List.of());
        return feed.noted(
                cluster == null
                        ? Writing.run(feed.recipe(), writer, output, feed.settings())
                        : ClusterWriting.run(feed.recipe(), cluster, writer, output, feed.settings()));
    }

    @Override
    public WriteResult writeAs(String writer, OutputStream out, Setting... settings) {
        return Writing.toStream(recipe, recipe.spec().plugins().writer(writer), out, List.of(settings));
    }

    @Override
    public WriteResult writeParquet(Setting... settings) {
        return Writing.run(recipe, recipe.spec().plugins().writer("parquet"), null, List.of(settings));
    }
}
