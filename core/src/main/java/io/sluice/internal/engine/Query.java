package io.sluice.internal.engine;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Progress;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.data.Conform;
import io.sluice.internal.datasets.CappedStream;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.datasets.Inference;
import io.sluice.internal.datasets.MappedStream;
import io.sluice.internal.datasets.Meter;
import io.sluice.internal.datasets.Misfit;
import io.sluice.internal.datasets.Request;
import io.sluice.internal.datasets.Scan;
import io.sluice.internal.datasets.SchemaLimits;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What one operation asks of a source, up to the first callback.
 *
 * @param take a cap on the rows after the steps that call no user code
 */
public record Query(Recipe recipe, Request request, Scan scan, OptionalLong take, Warnings warnings) {
    /** Finds the reader, and tells it how little it may read. */
    public static Query of(Recipe recipe, OptionalLong taken, UnaryOperator<Scan> narrow) {
        OptionalLong take = smaller(taken, Optimizer.rowsFor(recipe.laterSteps()));
        Warnings warnings = new Warnings(recipe.listener());
        Request opened = recipe.spec().open(warnings);
        Scan scan = narrow.apply(Scan.of(opened.settings()));
        Set<String> columns = Optimizer.columnsFor(scan, recipe.steps());
        OptionalLong hint = Recipe.keepRows(recipe.columnSteps()) ? smaller(opened.rowHint(), take) : opened.rowHint();
        Request request = opened.needing(columns == null ? Projection.ALL : Projection.of(columns), hint)
                .meeting(Optimizer.conditionFor(scan, recipe.columnSteps()).orElse(null));
        Query query = new Query(recipe, request, scan, take, warnings);
        query.checkUnreadDtypes();
        return query;
    }

    /** The same, with no row skipped for the sake of a step. */
    Query readingEveryRow() {
        return new Query(recipe, request.meeting(scan.filter()), scan, take, warnings);
    }

    /** The reader with what was pushed down to it, and then a line for each step. */
    public String explain() {
        Set<String> columns = Optimizer.columnsFor(scan, recipe.steps());
        List<String> lines = new ArrayList<>();
        lines.add("read " + request.reader().name() + " " + request.describe());
        lines.add("  columns: " + (columns == null ? "all" : String.join(", ", new TreeSet<>(columns))));
        if (request.condition() != null) {
            lines.add("  may skip rows unless: " + request.condition());
        }
        Optimizer.stepsOf(scan).forEach(step -> lines.add(step.describe()));
        if (scan.isCapped()) {
            lines.add("maxRows " + scan.maxRows());
        }
        recipe.steps().forEach(step -> lines.add(step.describe()));
        return lines.stream().map(line -> Messages.printable(line) + "\n").collect(joining());
    }

    /** The types of files are checked as they are found. Any other source just states its columns. */
    private void checkUnreadDtypes() {
        List<String> unread = unreadDtypes();
        Source whole = unread.isEmpty()
                ? null
                : request.needing(Projection.of(unread), cap()).open();
        if (whole != null && whole.capability(Inference.class).isEmpty()) {
            Schema schema = Failures.at(request::describe, whole::schema);
            unread.forEach(name -> ColumnPath.resolve(schema, name));
        }
    }

    private Stream<String> requiredDtypes() {
        return scan.dtypes().stated().stream()
                .map(Field::name)
                .filter(name -> !recipe.spec().isOptionalDtype(name));
    }

    /** A type for a column that is not read changes nothing, but may be a mistyped name for one that is. */
    List<String> unreadDtypes() {
        return requiredDtypes().filter(name -> !reads(name)).toList();
    }

    private static OptionalLong smaller(OptionalLong first, OptionalLong second) {
        return LongStream.concat(first.stream(), second.stream()).min();
    }

    /** The tighter of {@code maxRows} and {@code take}. */
    OptionalLong cap() {
        return smaller(scan.isCapped() ? OptionalLong.of(scan.maxRows()) : OptionalLong.empty(), take);
    }

    /** Whether more rows may be read than the cap lets through. */
    boolean readsPastCap() {
        return scan.filter() != null || (take.isPresent() && !Recipe.keepRows(recipe.columnSteps()));
    }

    boolean reads(String column) {
        return request.projection().within(column).isAll();
    }

    /** Runs the steps on no rows, which finds their mistakes before any is read. */
    @CanIgnoreReturnValue
    Block dryRun(Schema stored) {
        try {
            SchemaLimits.check(stored, request.limits());
        } catch (DataException e) {
            throw e.at(request.describe());
        }
        requiredDtypes().filter(this::reads).forEach(name -> ColumnPath.resolve(stored, name));
        return applySteps(scan.apply(Conform.empty(stored)));
    }

    /** Applies the read options, the steps and the caps to what a reader gives. */
    BlockStream over(BlockStream stored, Meter meter, boolean isGuess) {
        BlockStream scanned =
                scan.cap(new MappedStream(stored, doubting(isGuess, block -> scan.apply(meter.count(block)))));
        BlockStream stepped = new MappedStream(scanned, doubting(isGuess, this::applySteps));
        return take.isEmpty() ? stepped : new CappedStream(stepped, take.getAsLong(), readsPastCap());
    }

    /** On a guess, a step may fail just because a column has the wrong type. */
    private UnaryOperator<Block> doubting(boolean isGuess, UnaryOperator<Block> step) {
        UnaryOperator<Block> named = Failures.namingFile(step);
        return block -> {
            try {
                return named.apply(block);
            } catch (DataException | OptionException e) {
                throw isGuess ? new Misfit(request.describe()) : e;
            }
        };
    }

    private Block applySteps(Block input) {
        Block block = input;
        for (ColumnStep step : recipe.columnSteps()) {
            block = step.apply(block);
        }
        return block;
    }

    Reading start(Progress.Phase phase, Function<Meter, BlockStream> open, Consumer<List<BadRow>> badRows) {
        return new Reading(recipe, request.settings(), phase, open, batch -> {
            batch.warnings().forEach(warnings::ofReader);
            badRows.accept(batch.badRows());
        });
    }
}
