package io.sluice.internal.expr;

import static java.util.Objects.requireNonNull;

import io.sluice.OptionException;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.NullColumn;
import io.sluice.internal.data.Gather;
import java.util.Arrays;

/** Three-valued logic. */
public final class Conditions {
    private Conditions() {}

    /** The rows of a block for which a condition is true. */
    public static Block keep(Block block, Column condition) {
        Bits kept = where(condition, true);
        return kept.count() == block.rowCount() ? block : block.take(kept.setIndexes());
    }

    /** The rows that hold one of the two values, and so are not null. */
    public static Bits where(Column condition, boolean value) {
        if (condition instanceof NullColumn) {
            return Bits.wrap(new long[Bits.wordCount(condition.size())], condition.size());
        }
        if (!(condition instanceof BooleanColumn flags)) {
            throw new OptionException("a condition must be true or false, but this one is " + condition.type()
                    + "; compare it with something");
        }
        return requireNonNull(Gather.bothValid(flags.validity(), value ? flags.values() : invert(flags.values())));
    }

    static Column combine(Op op, Column left, Column right) {
        boolean decisive = op == Op.OR;
        Bits decided = or(where(left, decisive), where(right, decisive));
        Bits neither = where(left, !decisive).and(where(right, !decisive));
        return new BooleanColumn(or(decided, neither), decisive ? decided : neither);
    }

    static Column not(Column condition) {
        return new BooleanColumn(condition.validity(), where(condition, false));
    }

    static Column isNull(Column column) {
        return new BooleanColumn(null, Bits.of(column.size(), column::isNull));
    }

    private static Bits or(Bits first, Bits second) {
        return invert(invert(first).and(invert(second)));
    }

    private static Bits invert(Bits bits) {
        long[] words = new long[Bits.wordCount(bits.size())];
        Arrays.setAll(words, index -> ~bits.word(index));
        return Bits.wrap(words, bits.size());
    }
}
