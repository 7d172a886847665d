package io.sluice.internal.engine;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.Progress;
import io.sluice.ReadOptions;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.data.Conform;
import io.sluice.internal.data.RowBlocks;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.datasets.Inference;
import io.sluice.internal.datasets.ManifestCheck;
import io.sluice.internal.datasets.Meter;
import io.sluice.internal.datasets.Misfit;
import io.sluice.internal.datasets.Origins;
import io.sluice.internal.datasets.Request;
import io.sluice.internal.datasets.Scan;
import io.sluice.internal.datasets.ScannedSource;
import io.sluice.internal.datasets.ShardStream;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Cluster;
import io.sluice.spi.Description;
import io.sluice.spi.FilePart;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One operation on a pipeline: opens the source, and makes passes over it until one ran on the right types. */
public final class Execution implements Target.Feeder {
    private final Query query;
    private final Recipe recipe;
    private final Request request;
    private final Scan scan;
    private final Source source;

    /** Null for a source whose types are what it says. */
    private final @Nullable TypeSearch types;

    private final IdentityHashMap<Concat, ConcatParts> partsByStep = new IdentityHashMap<>();
    private boolean feedsEncrypted;

    private Execution(Query query) {
        this.query = query;
        recipe = query.recipe();
        request = query.request();
        scan = query.scan();
        source = request.open();
        types = source.capability(Inference.class)
                .map(files -> new TypeSearch(query, files))
                .orElse(null);
    }

    public static Execution of(Recipe recipe) {
        return new Execution(Query.of(recipe, OptionalLong.empty(), scan -> scan));
    }

    /** Runs the reader's own checks, which may say more than opening the source would, and holds the files to their manifest. */
    public static Execution verified(Recipe recipe) {
        Query query = Query.of(recipe.withSpec(recipe.spec().inAnyFolders()), OptionalLong.empty(), scan -> scan)
                .readingEveryRow();
        verifyByReader(query);
        Execution execution = new Execution(query);
        execution.verifyFiles();
        return execution;
    }

    public static Execution withoutColumns(Recipe recipe) {
        return new Execution(Query.of(recipe, OptionalLong.empty(), scan -> scan.selecting(List.of())));
    }

    public static Execution taking(Recipe recipe, int rows) {
        OptionalLong take = Recipe.keepRows(recipe.laterSteps()) ? OptionalLong.of(rows) : OptionalLong.empty();
        return new Execution(Query.of(recipe, take, scan -> scan));
    }

    /** Asks the reader, without opening a source. */
    public static void describe(Recipe recipe, Consumer<Description> trees) {
        Request request = recipe.spec().open(new Warnings(recipe.listener()));
        try {
            request.reader().describe(request, trees);
        } catch (IOException e) {
            throw new StorageException(request.describe(), e);
        }
    }

    private <T> T io(Failures.Work<T> work) {
        return Failures.at(request::describe, work);
    }

    private ConcatParts partsOf(Concat step) {
        return partsByStep.computeIfAbsent(step, unused -> new ConcatParts(step, recipe));
    }

    /** The other pipelines whose rows it takes. */
    private List<Execution> others() {
        List<Execution> others = new ArrayList<>();
        for (Step step : recipe.steps()) {
            if (step instanceof Concat concat) {
                others.addAll(partsOf(concat).executions());
            }
        }
        return others;
    }

    /** Has rows that wait on the disk encrypted, since the output will be. */
    void feedEncrypted() {
        feedsEncrypted = true;
        others().forEach(Execution::feedEncrypted);
    }

    private boolean readsEncrypted() {
        return request.reader().encrypts(request.settings())
                || others().stream().anyMatch(Execution::readsEncrypted);
    }

    public Request request() {
        return request;
    }

    @Override
    public void warn(String message) {
        query.warnings().accept(message);
    }

    private static void verifyByReader(Query query) {
        try {
            query.request().reader().verify(query.request(), query.warnings());
        } catch (IOException e) {
            throw new StorageException(query.request().describe(), e);
        }
    }

    private void verifyFiles() {
        try {
            ManifestCheck.run(request, query.warnings());
        } catch (IOException e) {
            throw new StorageException(request.describe(), e);
        }
        for (Execution other : others()) {
            verifyByReader(other.query);
            other.verifyFiles();
        }
    }

    @CanIgnoreReturnValue
    public List<Shard> plan() {
        if (scan.isCapped()) {
            return io(() -> ScannedSource.cappedPlan(source, scan.maxRows()));
        }
        List<Shard> shards = withinLimit(io(source::plan));
        request.settings()
                .find(ReadOptions.NUM_SHARDS)
                .filter(asked -> shards.size() < asked)
                .ifPresent(asked -> query.warnings()
                        .accept("planned " + shards.size() + " of the " + asked
                                + " shards asked for, since the input cannot be cut finer"));
        return shards;
    }

    private List<Shard> withinLimit(List<Shard> shards) {
        long limit = request.settings().get(ReadOptions.MAX_SHARDS);
        if (shards.size() > limit) {
            throw new OptionException("the plan has " + shards.size() + " shards, over the limit of " + limit
                    + "; raise targetShardBytes or maxShards");
        }
        return shards;
    }

    /** The parts of files that the source reads. */
    private Stream<FilePart> parts() {
        return io(source::localPlan).stream().flatMap(shard -> shard.parts().stream());
    }

    public Optional<Long> countFromMetadata() {
        if (scan.filter() != null || scan.isCapped()) {
            return Optional.empty();
        }
        return io(source::rowCount).stream().boxed().findFirst();
    }

    public Schema settledSchema() {
        findTypes(true);
        return outputSchema();
    }

    void settleOn(Cluster cluster) {
        if (types != null) {
            types.settleOn(cluster);
        }
    }

    /** The rows before the steps. */
    public ScannedSource settledSource() {
        findTypes(true);
        Schema stored = storedSchema();
        query.dryRun(stored);
        Schema schema = scan.apply(Conform.empty(stored)).schema();
        if (types != null) {
            types.settleSource();
        }
        return new ScannedSource(source, scan, schema, plan());
    }

    void checkNotAnInput(Storage storage, String output) {
        OutputChecks.checkNotAnInput(storage, output, () -> {
            Stream<String> files = parts().map(part -> part.file().location());
            return Stream.concat(request.inputs().stream().filter(input -> !input.equals("-")), files)
                    .toList();
        });
        others().forEach(other -> other.checkNotAnInput(storage, output));
    }

    @Override
    public Map<String, String> inputStorage() {
        return request.storages().options();
    }

    @Override
    public WriteRequest.Origin origin() {
        return Origins.of(request, source);
    }

    @Override
    public WriteRequest.Provenance provenance() {
        boolean keepsRows = scan.filter() == null && !scan.isCapped() && Recipe.keepRows(recipe.steps());
        return new WriteRequest.Provenance(
                keepsInputColumns(),
                keepsRows && types != null && parts().count() == 1,
                types == null ? Set.of() : types.disputedKeys(),
                Lineage.of(storedSchema(), scan.dtypes(), this::outputSchema));
    }

    private boolean keepsInputColumns() {
        Schema stored = types == null ? io(source::schema) : types.shape().schema();
        return request.projection().isAll()
                && scan.dtypes().stated().stream()
                        .allMatch(field -> field.type().kind() == Kind.NULL)
                && !recipe.hasOpenSchema()
                && others().isEmpty()
                && outputSchema().fields().equals(stored.fields());
    }

    /** Runs an operation that leaves no trace until it calls {@link Pass#finish()}, twice if a guess was wrong. */
    public <T> T run(Function<Pass, T> operation) {
        return run(false, operation);
    }

    public <T> T run(boolean mustSettle, Function<Pass, T> operation) {
        prepare(mustSettle || !recipe.laterSteps().isEmpty());
        while (true) {
            boolean wasSettled = isSettled();
            try (Pass pass = newPass()) {
                T result = operation.apply(pass);
                pass.finish();
                return result;
            } catch (Misfit e) {
                if (wasSettled) {
                    throw e;
                }
            }
            findTypes(true);
        }
    }

    /** A pass that never starts over. */
    public Pass settledPass() {
        prepare(true);
        return newPass();
    }

    /** With no row to read, no file is opened unless the schema is asked for. */
    private void prepare(boolean mustSettle) {
        // A local run needs no plan, but one that the user asked for may fail or warn.
        if (Stream.of(ReadOptions.NUM_SHARDS, ReadOptions.TARGET_SHARD_BYTES)
                .anyMatch(option -> request.settings().find(option).isPresent())) {
            plan();
        }
        if (scan.maxRows() != 0) {
            findTypes(mustSettle);
        }
    }

    private boolean isSettled() {
        return types == null || types.isSettled();
    }

    private void findTypes(boolean mustSettle) {
        if (types != null) {
            types.find(mustSettle);
            reportTypes(types);
        }
    }

    private void reportTypes(TypeSearch search) {
        if (search.isSettled()) {
            search.shape().warnings().forEach(query.warnings());
        }
    }

    private Pass newPass() {
        Supplier<Schema> schema = scan.maxRows() == 0 ? this::settledSchema : Suppliers.ofInstance(outputSchema());
        request.settings()
                .find(ReadOptions.BAD_ROWS_PATH)
                .filter(path -> !path.endsWith("/"))
                .ifPresent(path -> checkNotAnInput(request.storage(path), path));
        BadRowLog badRows = new BadRowLog(request);
        try {
            Reading reading = query.start(Progress.Phase.READING, this::stream, badRows::add);
            return new Pass(
                    reading,
                    recipe.laterSteps().isEmpty() ? null : laterSteps(),
                    schema,
                    badRows,
                    isSettled(),
                    query.warnings(),
                    () -> confirmTypes(reading));
        } catch (RuntimeException e) {
            badRows.close();
            throw e;
        }
    }

    private LaterSteps.Plan laterSteps() {
        return new LaterSteps.Plan(
                recipe.laterSteps(),
                count -> {
                    findTypes(true);
                    return schemaAfter(storedSchema(), recipe.laterSteps().subList(0, count));
                },
                this::partsOf,
                request.settings().get(ReadOptions.BATCH_SIZE).intValue(),
                feedsEncrypted || readsEncrypted());
    }

    private BlockStream stream(Meter meter) {
        if (scan.maxRows() == 0) {
            return BlockStream.of(List.of());
        }
        BlockStream stored = types != null
                ? types.read(meter)
                : new ShardStream(
                        source, scan.isCapped() ? io(source::localPlan) : withinLimit(io(source::localPlan)), meter);
        return query.over(stored, meter, !isSettled());
    }

    private void confirmTypes(Reading reading) {
        if (types == null || scan.maxRows() == 0) {
            return;
        }
        if (!types.confirm(reading)) {
            throw new Misfit(request.describe());
        }
        reportTypes(types);
    }

    private Schema storedSchema() {
        return types == null ? io(source::schema) : types.schema();
    }

    private Schema outputSchema() {
        return outputSchema(storedSchema());
    }

    private Schema outputSchema(Schema stored) {
        return schemaAfter(stored, recipe.laterSteps());
    }

    private Schema schemaAfter(Schema stored, List<Step> laterSteps) {
        Block block = query.dryRun(stored);
        boolean isOpen = false;
        for (Step step : laterSteps) {
            try {
                block = dryRun(step, block);
            } catch (OptionException e) {
                if (!isOpen || step instanceof Step.Callback || step instanceof Concat) {
                    throw e;
                }
                // It may name a column that a callback makes.
            }
            isOpen |= step.opensSchema();
        }
        return block.schema();
    }

    private Block dryRun(Step step, Block empty) {
        if (step instanceof Step.Callback callback) {
            return new RowBlocks(callback.dtypes()).merge(empty);
        }
        if (step instanceof Concat concat) {
            return Conform.empty(partsOf(concat).unitedWith(empty.schema()));
        }
        if (step instanceof RowStep rows) {
            requireNonNullElse(rows.uses(), List.<String>of())
                    .forEach(name -> ColumnPath.resolve(empty.schema(), name));
            return empty;
        }
        return ((ColumnStep) step).apply(empty);
    }
}
