package io.sluice.internal.engine;

import io.sluice.data.Field;
import io.sluice.internal.data.RecordDtypes;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** One node of a plan. */
public sealed interface Step extends Serializable permits ColumnStep, Step.Callback {
    /** Steps are shipped to other machines. */
    interface Operator<T> extends UnaryOperator<T>, Serializable {}

    /** Puts a callback after some blocks, which are all of the input or one shard of it. */
    interface Wrapper extends Serializable {
        Blocks wrap(Blocks upstream, boolean isShard);
    }

    /** Whether each row in gives one row out. */
    boolean keepsRows();

    /** Turns the types that a record wants of this step's output into those that it wants of the input. */
    RecordDtypes inputDtypes(RecordDtypes wanted);

    /** Its line in a printed plan. */
    String describe();

    Blocks after(Blocks upstream);

    /** A step that calls user code, which must see each row once, in order, on the calling thread. */
    record Callback(String name, Wrapper wrapper, boolean keepsRows, boolean keepsSchema, List<Field> dtypes)
            implements Step {
        Callback onShard() {
            Wrapper whole = wrapper;
            return new Callback(
                    name, (upstream, isShard) -> whole.wrap(upstream, true), keepsRows, keepsSchema, dtypes);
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
        public Blocks after(Blocks upstream) {
            return wrapper.wrap(upstream, /* isShard= */ false);
        }
    }
}
