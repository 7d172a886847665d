package io.sluice.internal.expr;

import static java.lang.Double.longBitsToDouble;

import io.sluice.data.Bits;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;

/** Compares the commonest columns, those of one 64-bit type, with no call for each row. */
final class WordComparisons {
    private WordComparisons() {}

    static boolean canCompare(Type left, Type right) {
        Kind kind = left.kind();
        return (kind == Kind.FLOAT64 || kind == Kind.INT64 || kind == Kind.TIMESTAMP) && left.equals(right);
    }

    /** A side with one row stands for that value in all of them. */
    static Bits apply(Op op, FixedColumn left, FixedColumn right, int rows) {
        if (op == Op.GT || op == Op.GE) {
            return apply(op.mirrored(), right, left, rows);
        }
        long[] words = new long[Bits.wordCount(rows)];
        for (int index = 0; index < words.length; index++) {
            words[index] = word(op, left, right, Long.SIZE * index, Math.min(Long.SIZE, rows - Long.SIZE * index));
        }
        return Bits.wrap(words, rows);
    }

    private static long word(Op op, FixedColumn left, FixedColumn right, int from, int count) {
        boolean areFloats = left.type().kind() == Kind.FLOAT64;
        byte[] firsts = left.data();
        byte[] seconds = right.data();
        int firstStep = left.size() == 1 ? 0 : Long.BYTES;
        int secondStep = right.size() == 1 ? 0 : Long.BYTES;
        int firstStart = left.start(0) + firstStep * from;
        int secondStart = right.start(0) + secondStep * from;
        long less = 0;
        long equal = 0;
        for (int i = 0; i < count; i++) {
            long first = LittleEndian.getLong(firsts, firstStart + firstStep * i);
            long second = LittleEndian.getLong(seconds, secondStart + secondStep * i);
            boolean isLess = areFloats ? longBitsToDouble(first) < longBitsToDouble(second) : first < second;
            boolean isEqual = areFloats ? longBitsToDouble(first) == longBitsToDouble(second) : first == second;
            less |= (isLess ? 1L : 0L) << i;
            equal |= (isEqual ? 1L : 0L) << i;
        }
        return switch (op) {
            case EQ -> equal;
            case NE -> ~equal;
            case LT -> less;
            default -> less | equal;
        };
    }
}
