package io.sluice.internal.engine;

import com.google.common.collect.Sets;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.data.Columns;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.internal.expr.Conditions;
import io.sluice.spi.Operator;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step on whole columns, which may run on any thread and more than once. On an empty block it gives its schema. It
 * states which columns it uses and leaves alone, for the {@link Optimizer}.
 */
public sealed interface ColumnStep extends Step.Mapping {
    Block apply(Block block);

    /** The path of its input whose values a path of its output has, if they are unchanged. */
    Optional<String> originOf(String path);

    @Override
    default boolean keepsRows() {
        return true;
    }

    @Override
    default Operator<Block, Block> start() {
        return new BlockMapper(this::apply, /* isOrdered= */ false);
    }

    private static @Nullable Set<String> plus(@Nullable Set<String> wanted, Collection<String> more) {
        return wanted == null ? null : Set.copyOf(Sets.union(wanted, Set.copyOf(more)));
    }

    /** A path, unless it is, holds or lies in one of some others. */
    private static Optional<String> unlessAmong(String path, List<String> touched) {
        boolean overlaps = touched.stream()
                .anyMatch(other -> (path + ".").startsWith(other + ".") || other.startsWith(path + "."));
        return overlaps ? Optional.empty() : Optional.of(path);
    }

    record Filter(Expr condition) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return Conditions.keep(block, condition.evaluate(block));
        }

        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return plus(wanted, condition.columns());
        }

        @Override
        public Optional<String> originOf(String path) {
            return Optional.of(path);
        }

        @Override
        public boolean keepsRows() {
            return false;
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted.testing(condition.columns());
        }

        @Override
        public String describe() {
            return "filter " + condition;
        }
    }

    record Select(List<String> paths) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return Columns.select(block, paths);
        }

        @Override
        public Set<String> needs(@Nullable Set<String> wanted) {
            return Set.copyOf(paths);
        }

        /** Only a whole name, since before this step a column named {@code a.b} would win over the field of {@code a}. */
        @Override
        public Optional<String> originOf(String path) {
            return Optional.of(path).filter(paths::contains);
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted;
        }

        @Override
        public String describe() {
            return "select " + String.join(", ", paths);
        }
    }

    record Drop(List<String> names) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return Columns.drop(block, names);
        }

        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return plus(wanted, names);
        }

        @Override
        public Optional<String> originOf(String path) {
            return unlessAmong(path, names);
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted.without(names);
        }

        @Override
        public String describe() {
            return "drop " + String.join(", ", names);
        }
    }

    record Rename(String oldName, String newName) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return Columns.rename(block, oldName, newName);
        }

        /** The new name too, so that one which is taken fails whatever is selected later. */
        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return plus(wanted, List.of(oldName, newName));
        }

        @Override
        public Optional<String> originOf(String path) {
            return path.equals(newName) ? Optional.of(oldName) : unlessAmong(path, List.of(oldName, newName));
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted.beforeRename(oldName, newName);
        }

        @Override
        public String describe() {
            return "rename " + oldName + " to " + newName;
        }
    }

    record WithColumn(String name, Expr value) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            Column column = Columns.named(name, () -> value.evaluate(block));
            return Columns.put(block, Field.of(name, column.type()), column);
        }

        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return plus(wanted == null ? null : Sets.difference(wanted, Set.of(name)), value.columns());
        }

        @Override
        public Optional<String> originOf(String path) {
            return unlessAmong(path, List.of(name));
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted.without(List.of(name)).without(value.columns());
        }

        @Override
        public String describe() {
            return "withColumn " + name + " = " + value;
        }
    }

    record Cast(String name, Type type) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return Columns.cast(block, name, type);
        }

        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return plus(wanted, List.of(name));
        }

        @Override
        public Optional<String> originOf(String path) {
            return unlessAmong(path, List.of(name));
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted.without(List.of(name));
        }

        @Override
        public String describe() {
            return "cast " + name + " to " + type;
        }
    }

    record Explode(List<String> names) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return Columns.explode(block, names);
        }

        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return plus(wanted, names);
        }

        @Override
        public Optional<String> originOf(String path) {
            return unlessAmong(path, names);
        }

        @Override
        public boolean keepsRows() {
            return false;
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return wanted.beforeExplode(names);
        }

        @Override
        public String describe() {
            return "explode " + String.join(", ", names);
        }
    }

    /**
     * Any other function that gives a row for each row. No filter is pushed past it.
     *
     * @param uses the paths that it reads; null for all
     */
    record Opaque(
            String name, BlockFunction function, @Nullable Set<String> uses) implements ColumnStep {
        @Override
        public Block apply(Block block) {
            return function.apply(block);
        }

        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return uses;
        }

        @Override
        public Optional<String> originOf(String path) {
            return Optional.empty();
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return RecordDtypes.NONE;
        }

        @Override
        public String describe() {
            return name;
        }
    }
}
