package io.sluice.internal.engine;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.spi.Operator;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One node of a plan. */
public sealed interface Step extends Serializable permits Step.Mapping, RowStep {
    /** Steps are shipped to other machines. */
    interface BlockFunction extends UnaryOperator<Block>, Serializable {}

    /** Makes the operator of a callback, for all of the input or for one shard of it. */
    interface Starter extends Serializable {
        Operator<Block, Block> start(boolean isShard);
    }

    /** Whether each row in gives one row out, in its place. */
    boolean keepsRows();

    /** Turns the types that a record wants of this step's output into those that it wants of the input. */
    RecordDtypes inputDtypes(RecordDtypes wanted);

    /** Its line in a printed plan. */
    String describe();

    /** The paths that it needs of its input to give these. Null stands for all. */
    @Nullable
    Set<String> needs(@Nullable Set<String> wanted);

    /** Whether only running it tells its output's columns. */
    default boolean opensSchema() {
        return false;
    }

    /** A step that is handed each block. */
    sealed interface Mapping extends Step permits ColumnStep, Callback {
        /** The step in one run. It emits no empty block. */
        Operator<Block, Block> start();
    }

    /** A step that calls user code, which must see each row once, in order, on the calling thread. */
    record Callback(String name, Starter starter, boolean keepsRows, boolean keepsSchema, List<Field> dtypes)
            implements Mapping {
        @Override
        public @Nullable Set<String> needs(@Nullable Set<String> wanted) {
            return null;
        }

        @Override
        public boolean opensSchema() {
            return !keepsSchema;
        }

        Callback onShard() {
            Starter whole = starter;
            return new Callback(name, isShard -> whole.start(/* isShard= */ true), keepsRows, keepsSchema, dtypes);
        }

        @Override
        public RecordDtypes inputDtypes(RecordDtypes wanted) {
            return keepsSchema ? wanted.testingAll() : RecordDtypes.NONE;
        }

        @Override
        public String describe() {
            return name + ", a callback";
        }

        @Override
        public Operator<Block, Block> start() {
            return starter.start(/* isShard= */ false);
        }
    }
}
