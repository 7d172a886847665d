package io.sluice.internal.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Progress;
import io.sluice.ReadOptions;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.data.Conform;
import io.sluice.internal.data.RowBlocks;
import io.sluice.internal.run.CappedStream;
import io.sluice.internal.run.MappedStream;
import io.sluice.internal.run.Meter;
import io.sluice.internal.source.Failures;
import io.sluice.internal.source.FileSource;
import io.sluice.internal.source.Misfit;
import io.sluice.internal.source.Request;
import io.sluice.internal.source.Scan;
import io.sluice.internal.source.ScannedSource;
import io.sluice.internal.source.ShardStream;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.Shape;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One operation on a pipeline: opens the source, finds its types, and makes passes over it.
 *
 * <p>Types are first a guess and then settled. An operation that can start over runs on the guess, and again if the
 * values say otherwise. Under a cap on rows, only the rows that are read count.
 */
final class Execution {
    private final Recipe recipe;
    private final Warnings warnings;
    private final Request request;
    private final Scan scan;
    private final Source source;

    /** A cap on the rows after the steps that call no user code. */
    private final OptionalLong take;

    /** Null for a source that is not made of files, whose types are what it says. */
    private @Nullable Shape shape;

    private boolean settled;

    private Execution(Recipe recipe, OptionalLong take, boolean needsColumns) {
        this.recipe = recipe;
        this.take = take;
        warnings = new Warnings(recipe.listener());
        Request opened = recipe.spec().open(warnings);
        Scan asked = Scan.of(opened.settings());
        scan = needsColumns ? asked : asked.selecting(List.of());
        List<String> selection = recipe.firstSelection();
        Projection projection =
                (scan.columns() == null && selection != null ? scan.selecting(selection) : scan).projection();
        boolean isTakeExact = take.isPresent() && Recipe.keepRows(recipe.pureSteps());
        request = opened.needing(projection, isTakeExact ? smaller(opened.rowHint(), take) : opened.rowHint());
        source = request.open();
    }

    static Execution of(Recipe recipe) {
        return new Execution(recipe, OptionalLong.empty(), true);
    }

    static Execution withoutColumns(Recipe recipe) {
        return new Execution(recipe, OptionalLong.empty(), false);
    }

    static Execution taking(Recipe recipe, int rows) {
        return new Execution(
                recipe, Recipe.keepRows(recipe.laterSteps()) ? OptionalLong.of(rows) : OptionalLong.empty(), true);
    }

    private static OptionalLong smaller(OptionalLong first, OptionalLong second) {
        return LongStream.concat(first.stream(), second.stream()).min();
    }

    private OptionalLong cap() {
        return smaller(scan.isCapped() ? OptionalLong.of(scan.maxRows()) : OptionalLong.empty(), take);
    }

    private <T> T io(Failures.Work<T> work) {
        return Failures.at(request::describe, work);
    }

    Storages storages() {
        return request.storages();
    }

    @CanIgnoreReturnValue
    List<Shard> plan() {
        if (scan.isCapped()) {
            return io(() -> ScannedSource.cappedPlan(source, scan.maxRows()));
        }
        List<Shard> shards = io(source::plan);
        long limit = request.settings().get(ReadOptions.MAX_SHARDS);
        if (shards.size() > limit) {
            throw new OptionException("the plan has " + shards.size() + " shards, over the limit of " + limit
                    + "; raise targetShardBytes or maxShards");
        }
        request.settings()
                .find(ReadOptions.NUM_SHARDS)
                .filter(asked -> shards.size() < asked)
                .ifPresent(asked -> warnings.accept("planned " + shards.size() + " of the " + asked
                        + " shards asked for, since the input cannot be cut finer"));
        return shards;
    }

    Optional<Long> countFromMetadata() {
        if (scan.filter() != null || scan.isCapped()) {
            return Optional.empty();
        }
        return io(source::rowCount).stream().boxed().findFirst();
    }

    Schema settledSchema() {
        findTypes(true);
        reportTypes();
        return outputSchema();
    }

    Source settledSource() {
        Schema schema = settledSchema();
        if (source instanceof FileSource files) {
            files.settle(requireNonNull(shape));
        }
        return new ScannedSource(source, scan, schema, plan());
    }

    /** Whether the output has just the columns of the input. */
    boolean keepsInputColumns() {
        Schema stored = shape == null ? storedSchema() : shape.schema();
        return request.projection().isAll()
                && scan.dtypes().stated().isEmpty()
                && !recipe.hasOpenSchema()
                && outputSchema().fields().equals(stored.fields());
    }

    /** Runs an operation that leaves no trace until it calls {@link Pass#finish()}, twice if a guess was wrong. */
    <T> T run(Function<Pass, T> operation) {
        prepare(!recipe.laterSteps().isEmpty());
        while (true) {
            boolean wasSettled = settled;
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
    Pass settledPass() {
        prepare(true);
        return newPass();
    }

    /** With no row to read, no file is opened unless the schema is asked for. */
    private void prepare(boolean mustSettle) {
        if (scan.maxRows() != 0) {
            findTypes(mustSettle);
        }
    }

    private Pass newPass() {
        boolean isEmpty = scan.maxRows() == 0;
        Supplier<Schema> schema = isEmpty ? this::settledSchema : Suppliers.ofInstance(outputSchema());
        BadRowLog badRows = new BadRowLog(request);
        try {
            Reading reading = new Reading(
                    recipe,
                    request.settings(),
                    Progress.Phase.READING,
                    meter -> isEmpty ? BlockStream.of(List.of()) : stream(meter),
                    batch -> {
                        batch.warnings().forEach(warnings::ofReader);
                        badRows.add(batch.badRows());
                    });
            if (settled) {
                reportTypes();
            }
            return new Pass(
                    reading, recipe.laterSteps(), schema, badRows, settled, warnings, () -> confirmTypes(reading));
        } catch (RuntimeException e) {
            badRows.close();
            throw e;
        }
    }

    private BlockStream stream(Meter meter) {
        BlockStream stored;
        if (source instanceof FileSource files) {
            stored = files.readAll(requireNonNull(shape), settled, meter);
        } else {
            stored = new ShardStream(source, scan.isCapped() ? io(source::plan) : plan(), meter);
        }
        List<Step.Pure> steps = recipe.pureSteps();
        boolean isGuess = !settled;
        UnaryOperator<Block> read = block -> doubting(isGuess, () -> scan.apply(meter.count(block)));
        BlockStream scanned = scan.cap(new MappedStream(stored, read));
        BlockStream stepped = new MappedStream(scanned, block -> doubting(isGuess, () -> apply(steps, block)));
        return take.isEmpty()
                ? stepped
                : new CappedStream(stepped, take.getAsLong(), scan.filter() != null || !Recipe.keepRows(steps));
    }

    /** On a guess, a step may fail just because a column has the wrong type. */
    private Block doubting(boolean isGuess, Supplier<Block> work) {
        try {
            return work.get();
        } catch (DataException | OptionException e) {
            throw isGuess && cap().isEmpty() ? new Misfit(request.describe()) : e;
        }
    }

    private static Block apply(List<Step.Pure> steps, Block input) {
        Block block = input;
        for (Step.Pure step : steps) {
            block = step.function().apply(block);
        }
        return block;
    }

    private void confirmTypes(Reading reading) {
        if (!settled && shape != null && source instanceof FileSource files) {
            Shape guess = shape;
            shape = reading.seen().orElseGet(files::emptyShape);
            settled = true;
            if (!shape.readsLike(guess)) {
                throw new Misfit(request.describe());
            }
            reportTypes();
        }
    }

    private void reportTypes() {
        if (shape != null) {
            shape.warnings().forEach(warnings);
        }
    }

    private Schema storedSchema() {
        return source instanceof FileSource files ? files.schemaFor(requireNonNull(shape)) : io(source::schema);
    }

    /** Runs the steps on no rows, which finds their mistakes before any is read. */
    @CanIgnoreReturnValue
    private Block dryRun(Schema stored) {
        scan.dtypes().stated().stream()
                .map(Field::name)
                .filter(this::isRead)
                .forEach(name -> ColumnPath.resolve(stored, name));
        return apply(recipe.pureSteps(), scan.apply(Conform.empty(stored)));
    }

    private boolean isRead(String name) {
        return request.projection().within(name).isAll();
    }

    private Schema outputSchema() {
        Block block = dryRun(storedSchema());
        boolean isOpen = false;
        for (Step step : recipe.laterSteps()) {
            if (step instanceof Step.Callback callback) {
                isOpen |= !callback.keepsSchema();
                block = new RowBlocks(callback.dtypes()).merge(block, List.of());
                continue;
            }
            try {
                block = ((Step.Pure) step).function().apply(block);
            } catch (OptionException e) {
                if (!isOpen) {
                    throw e;
                }
                // It may name a column that a callback makes.
            }
        }
        return block.schema();
    }

    private void findTypes(boolean mustSettle) {
        if (!(source instanceof FileSource files)) {
            settled = true;
            return;
        }
        if (shape == null && files.hasStatedPlan() && !scan.isCapped()) {
            plan();
        }
        if (cap().isPresent()) {
            settleUnderCap(files);
        } else if (!settled) {
            Optional<Shape> guess = mustSettle ? Optional.empty() : files.guess();
            shape = guess.filter(guessed -> misuseOf(files, guessed).isEmpty()).orElse(null);
            if (shape == null) {
                shape = survey(files, OptionalLong.empty());
                settled = true;
            }
        }
        Optional<OptionException> misuse = misuseOf(files, requireNonNull(shape));
        if (misuse.isPresent()) {
            throw withEveryColumnInView(misuse.get());
        }
        checkUnreadDtypes();
    }

    private Optional<OptionException> misuseOf(FileSource files, Shape candidate) {
        try {
            dryRun(files.schemaFor(candidate));
            return Optional.empty();
        } catch (OptionException e) {
            return Optional.of(e);
        }
    }

    /** A source that reads only some columns cannot suggest the others. */
    private OptionException withEveryColumnInView(OptionException misuse) {
        if (request.projection().isAll()
                || !(request.needing(Projection.ALL, cap()).open() instanceof FileSource whole)) {
            return misuse;
        }
        try {
            return misuseOf(whole, whole.guess().orElseGet(() -> survey(whole, OptionalLong.of(1))))
                    .orElse(misuse);
        } catch (DataException inOtherColumns) {
            return misuse;
        }
    }

    /** A type for a column that is not read changes nothing, but may be a mistyped name for one that is. */
    private void checkUnreadDtypes() {
        List<String> unread = scan.dtypes().stated().stream()
                .map(Field::name)
                .filter(name -> !isRead(name))
                .toList();
        if (!unread.isEmpty() && request.needing(Projection.of(unread), cap()).open() instanceof FileSource others) {
            Schema first = others.schemaFor(others.guess().orElseGet(() -> survey(others, OptionalLong.of(1))));
            unread.stream()
                    .filter(name -> ColumnPath.find(first.fields(), name).isEmpty())
                    .forEach(name -> warnings.accept(
                            "dtypes names " + Messages.quote(name) + ", which is not among the columns read"));
        }
    }

    private Shape survey(FileSource files, OptionalLong rows) {
        try (Reading reading = new Reading(
                recipe,
                request.settings(),
                Progress.Phase.SETTLING,
                meter -> files.survey(meter, rows),
                batch -> batch.warnings().forEach(warnings::ofReader))) {
            reading.drain();
            return reading.seen().orElseGet(files::emptyShape);
        }
    }

    /** Starts from the rows that are sure to be read. A filter reads on, so the types widen until a trial run fits. */
    private void settleUnderCap(FileSource files) {
        shape = survey(files, OptionalLong.of(Math.max(1, cap().getAsLong())));
        boolean readsOn = scan.filter() != null || (take.isPresent() && !Recipe.keepRows(recipe.pureSteps()));
        while (!settled) {
            if (misuseOf(files, shape).isPresent()) {
                // The column may first appear further on. A pipe may never end.
                shape = files.hasPipe() ? shape : survey(files, OptionalLong.empty());
                settled = true;
            } else if (readsOn) {
                Shape tried = shape;
                shape = tried.merge(trial(files));
                settled = shape.readsLike(tried);
            } else {
                settled = true;
            }
        }
    }

    private Shape trial(FileSource files) {
        try (Reading reading =
                new Reading(recipe, request.settings(), Progress.Phase.SETTLING, this::stream, batch -> {})) {
            try {
                reading.drain();
            } catch (Misfit e) {
                // Its evidence is among what was seen.
            }
            return reading.seen().orElseGet(files::emptyShape);
        }
    }
}
