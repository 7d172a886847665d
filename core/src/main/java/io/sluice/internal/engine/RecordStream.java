package io.sluice.internal.engine;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.internal.data.Binder;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.internal.datasets.Dtypes;
import io.sluice.internal.datasets.Request;
import io.sluice.spi.Reader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A pipeline's rows as records or beans. For text, the components' types say how each column is parsed. */
public final class RecordStream<R> {

    /** A number such as 1.234, whose point may stand between thousands. */
    private static final Pattern GROUPED = Pattern.compile("\\s*[+-]?[1-9][0-9]{0,2}(\\.[0-9]{3})+\\s*");

    private final Recipe recipe;
    private final Class<R> recordClass;

    /** Null until the first row is asked for, and for a source that is not text. */
    private @Nullable MisfitLocator locator;

    public RecordStream(Recipe recipe, Class<R> recordClass) {
        this.recipe = recipe;
        this.recordClass = recordClass;
    }

    public Stream<R> stream() {
        Cursor<Block> blocks = new BlockCursor(this::start);
        return StreamSupport.stream(new Bound(blocks), false).onClose(blocks::close);
    }

    /** Binds a row only when it is asked for, so that those before a misfit arrive. */
    private final class Bound extends Spliterators.AbstractSpliterator<R> {
        private final Cursor<Block> blocks;
        private @Nullable Block block;
        private int row;

        Bound(Cursor<Block> blocks) {
            super(Long.MAX_VALUE, ORDERED | NONNULL);
            this.blocks = blocks;
        }

        /** The block of the next row, or null at the end. */
        private @Nullable Block current() {
            while (block == null || row == block.rowCount()) {
                block = null;
                if (!blocks.hasNext()) {
                    return null;
                }
                block = blocks.next();
                row = 0;
            }
            return block;
        }

        @Override
        public boolean tryAdvance(Consumer<? super R> action) {
            Block rows = current();
            if (rows != null) {
                action.accept(bind(Binder.of(recordClass, rows), rows, row++));
            }
            return rows != null;
        }

        @Override
        public void forEachRemaining(Consumer<? super R> action) {
            for (Block rows = current(); rows != null; rows = current()) {
                Binder binder = Binder.of(recordClass, rows);
                while (row < rows.rowCount()) {
                    action.accept(bind(binder, rows, row++));
                }
            }
        }
    }

    private R bind(Binder binder, Block block, int row) {
        try {
            return recordClass.cast(binder.bind(block, row));
        } catch (DataException e) {
            throw locator == null ? e : locator.locate(e);
        }
    }

    private Pass start() {
        // The run itself opens the source again, and gives the warnings.
        Request request = recipe.spec().open(warning -> {});
        if (request.reader().typing() == Reader.Typing.STATED) {
            return Execution.of(recipe).settledPass();
        }
        Recipe typed = withDtypes(recipe, dtypesFor(request));
        Execution execution = Execution.of(typed);
        locator = new MisfitLocator(execution, typed.columnSteps(), recordClass);
        return execution.settledPass();
    }

    private static Recipe withDtypes(Recipe recipe, RecordDtypes dtypes) {
        return recipe.withSpec(recipe.spec().withOptionalDtypes(dtypes.fields()));
    }

    private RecordDtypes dtypesFor(Request request) {
        Settings settings = request.settings();
        boolean isJson = request.reader().typing() == Reader.Typing.JSON;
        RecordDtypes dtypes = RecordDtypes.of(recordClass, isJson);
        for (int step = recipe.steps().size() - 1; step >= 0; step--) {
            dtypes = recipe.steps().get(step).inputDtypes(dtypes);
        }
        dtypes = dtypes.without(
                        Dtypes.of(settings).stated().stream().map(Field::name).toList())
                .testing(settings.find(ReadOptions.FILTER)
                        .map(filter -> filter.columns())
                        .orElse(Set.of()));
        if (isJson || dtypes.decimals().isEmpty()) {
            return dtypes;
        }
        // A look ahead would write the file of bad rows too.
        boolean mayLook = settings.find(ReadOptions.BAD_ROWS_PATH).isEmpty();
        return dtypes.without(mayLook ? inLocalSpelling(dtypes) : dtypes.decimals());
    }

    /** The decimal columns whose separators only the reader can judge. The others keep their digits as written. */
    private Set<String> inLocalSpelling(RecordDtypes dtypes) {
        Set<String> withCommas = new HashSet<>();
        Set<String> grouped = new HashSet<>();
        Set<String> withPoints = new HashSet<>();
        Step narrowing = new ColumnStep.Opaque("look", block -> block, Set.copyOf(dtypes.decimals()));
        Recipe look = new Recipe(recipe.spec(), List.of(narrowing), recipe.workers(), new RunListener() {
            @Override
            public void warning(String message) {}
        });
        try (Cursor<Block> blocks =
                new BlockCursor(() -> Execution.of(withDtypes(look, dtypes)).settledPass())) {
            while (blocks.hasNext()) {
                Block block = blocks.next();
                for (String name : dtypes.decimals()) {
                    Column column = block.schema().indexOf(name) < 0 ? null : block.column(name);
                    for (int row = 0; column != null && row < column.size(); row++) {
                        String text = column.text(row);
                        if (text.contains(",")) {
                            withCommas.add(name);
                        } else if (text.contains(".")) {
                            (GROUPED.matcher(text).matches() ? grouped : withPoints).add(name);
                        }
                    }
                }
            }
        } catch (DataException e) {
            // The run fails there too, after the rows that were looked at.
        }
        grouped.removeAll(withPoints);
        grouped.addAll(withCommas);
        return grouped;
    }
}
