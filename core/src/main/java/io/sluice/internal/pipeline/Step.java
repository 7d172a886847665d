package io.sluice.internal.pipeline;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.internal.run.Blocks;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** One transform. */
sealed interface Step extends Serializable {
    /** Steps are shipped to other machines. */
    interface Operator<T> extends UnaryOperator<T>, Serializable {}

    /** Puts a callback after some blocks, which are all of the input or one shard of it. */
    interface Wrapper extends Serializable {
        Blocks wrap(Blocks upstream, boolean isShard);
    }

    /** Whether each row in gives one row out. */
    boolean keepsRows();

    /** Turns the types that a record wants of this step's output into those that it wants of the input. */
    Operator<RecordDtypes> inputDtypes();

    Blocks after(Blocks upstream);

    /** A step on whole columns, which may run on any thread and more than once. On an empty block it gives its schema. */
    record Pure(Operator<Block> function, boolean keepsRows, Operator<RecordDtypes> inputDtypes) implements Step {
        Pure(Operator<Block> function, boolean keepsRows) {
            this(function, keepsRows, wanted -> RecordDtypes.NONE);
        }

        @Override
        public Blocks after(Blocks upstream) {
            return Callbacks.mapped(upstream, function);
        }
    }

    /** A step that calls user code, which must see each row once, in order, on the calling thread. */
    record Callback(Wrapper wrapper, boolean keepsRows, boolean keepsSchema, List<Field> dtypes) implements Step {
        Callback onShard() {
            Wrapper whole = wrapper;
            return new Callback((upstream, isShard) -> whole.wrap(upstream, true), keepsRows, keepsSchema, dtypes);
        }

        @Override
        public Operator<RecordDtypes> inputDtypes() {
            return wanted -> keepsSchema ? wanted.testingAll() : RecordDtypes.NONE;
        }

        @Override
        public Blocks after(Blocks upstream) {
            return wrapper.wrap(upstream, /* isShard= */ false);
        }
    }
}
