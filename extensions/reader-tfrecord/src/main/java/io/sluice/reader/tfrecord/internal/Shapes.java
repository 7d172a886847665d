package io.sluice.reader.tfrecord.internal;

import com.google.common.collect.Lists;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Folds flat values into tensors, which are nested lists. */
final class Shapes {
    /** The offset of each takes four bytes, and is copied as it grows. */
    private static final long MOST_LISTS = Workers.inline().memoryBudget() / 2;

    /** A dimension whose length varies. */
    static final int UNKNOWN = -1;

    private Shapes() {}

    static Type typeOf(Type element, List<Integer> shape) {
        Type type = element;
        for (int length : Lists.reverse(shape)) {
            type = length == UNKNOWN ? Type.list(type) : Type.fixedList(type, length);
        }
        return type;
    }

    static int unknowns(List<Integer> shape) {
        return Collections.frequency(shape, UNKNOWN);
    }

    /** The product of the known dimensions, which stops growing once no array could hold it. */
    static long knownSize(List<Integer> shape) {
        long size = 1;
        for (int length : shape) {
            size = length == UNKNOWN ? size : Math.min(size * length, Integer.MAX_VALUE);
        }
        return size;
    }

    /** Folds tensors of at most one unknown dimension, given how many values each has. */
    static Column fold(Key key, Column values, List<Integer> shape, Offsets sizes) {
        long known = knownSize(shape);
        boolean isFixed = unknowns(shape) == 0 || known == 0;
        for (int i = 0; i < sizes.count(); i++) {
            if (isFixed ? sizes.length(i) != known : sizes.length(i) % known != 0) {
                throw misfit(key, sizes.length(i), shape);
            }
        }
        return fold(values, shape, sizes.count(), (tensor, axis) -> known == 0 ? 0 : sizes.length(tensor) / known);
    }

    static DataException misfit(Key key, long values, List<Integer> shape) {
        return key.problem("has " + values + " values, which do not fit its shape " + shape + "; correct the shape");
    }

    /** Gives the lengths of unknown dimensions. */
    interface Lengths {
        long of(int tensor, int axis);
    }

    /** Folds tensors whose lengths are known to account for the values. */
    static Column fold(Column values, List<Integer> shape, int tensors, Lengths lengths) {
        return fold(values, shape, 0, ones(tensors), lengths);
    }

    private static long[] ones(int count) {
        long[] ones = new long[count];
        Arrays.fill(ones, 1);
        return ones;
    }

    /** Builds the lists of one axis, given how many of them each tensor has. */
    private static Column fold(Column values, List<Integer> shape, int axis, long[] lists, Lengths lengths) {
        if (axis == shape.size()) {
            return values;
        }
        long count = Arrays.stream(lists).sum();
        // Lists without values take no room in a file, so only this bounds them.
        if (count > Math.min(ByteSink.MAX_SIZE, MOST_LISTS)) {
            throw new DataException(
                    "a tensor of " + count + " lists does not fit in the Java heap; if it is sound, raise -Xmx");
        }
        int stated = shape.get(axis);
        Offsets offsets = new Offsets();
        for (int tensor = 0; tensor < lists.length; tensor++) {
            long length = stated == UNKNOWN ? lengths.of(tensor, axis) : stated;
            for (long i = 0; stated == UNKNOWN && i < lists[tensor]; i++) {
                offsets.addLength(length);
            }
            lists[tensor] *= length;
        }
        Column inner = fold(values, shape, axis + 1, lists, lengths);
        return stated == UNKNOWN
                ? offsets.around(inner)
                : ListColumn.ofFixed(Type.fixedList(inner.type(), stated), (int) count, null, inner);
    }
}
