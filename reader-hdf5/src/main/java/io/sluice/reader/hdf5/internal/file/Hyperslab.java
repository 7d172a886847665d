package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A region that takes evenly spaced blocks of indexes along each axis. */
final class Hyperslab implements Region {
    /** @param count of indexes, not of blocks; {@link #UNLIMITED} for as many as the dataset has */
    record Axis(long start, long stride, long block, long count) {
        static final long UNLIMITED = -1;

        static Axis range(long start, long count) {
            return new Axis(start, Long.MAX_VALUE, Long.MAX_VALUE, count);
        }

        static Axis of(long start, long stride, long blocks, long block) {
            if (start < 0 || blocks < UNLIMITED || block < UNLIMITED) {
                throw Damage.of("a selection has a negative length");
            }
            long count = blocks == UNLIMITED || block == UNLIMITED ? UNLIMITED : Math.multiplyExact(blocks, block);
            if (blocks == 1 || count == 0 || block == UNLIMITED) {
                return range(start, count);
            }
            if (block == 0 || stride < block) {
                throw Damage.of("the blocks of a selection overlap");
            }
            return new Axis(start, stride, block, count);
        }

        long indexAt(long place) {
            return Math.addExact(start, Math.addExact(Math.multiplyExact(place / block, stride), place % block));
        }

        /** The least length of an axis that holds it. */
        long end() {
            return count <= 0 ? 0 : Math.addExact(indexAt(count - 1), 1);
        }

        Axis withCount(long newCount) {
            return new Axis(start, stride, block, newCount);
        }

        /** If it is unlimited, as far as an axis of this length goes. */
        Axis within(long length) {
            long span = Math.max(0, length - start);
            return count == UNLIMITED ? withCount(span / stride * block + Math.min(block, span % stride)) : this;
        }
    }

    private final List<Axis> axes;
    private final long[] lengths;
    private final long count;
    /** The elements of a run, and those of the runs that share their indexes on all earlier axes. */
    private final long run;

    private final long band;

    Hyperslab(List<Axis> axes, long[] lengths) {
        this.axes = axes;
        this.lengths = lengths;
        if (axes.size() != lengths.length
                || IntStream.range(0, lengths.length)
                        .anyMatch(axis -> axes.get(axis).end() > lengths[axis])) {
            throw new DataException("a selection reaches past the shape " + Arrays.toString(lengths));
        }
        if (Arrays.stream(lengths).reduce(1, LongMath::saturatedMultiply) == Long.MAX_VALUE) {
            throw Damage.of("its shape is too large");
        }
        count = axes.stream().mapToLong(Axis::count).reduce(1, Math::multiplyExact);
        int last = lengths.length - 1;
        long whole = 1;
        for (; last >= 0 && axes.get(last).count() == lengths[last]; last--) {
            whole *= lengths[last];
        }
        Axis partial = last < 0 ? Axis.range(0, 1) : axes.get(last);
        band = whole * partial.count();
        run = partial.stride() == partial.block() ? band : whole * Math.min(partial.block(), partial.count());
    }

    static Hyperslab whole(long[] lengths) {
        return new Hyperslab(
                Arrays.stream(lengths).mapToObj(length -> Axis.range(0, length)).toList(), lengths);
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public long[] shape() {
        return axes.stream().mapToLong(Axis::count).toArray();
    }

    @Override
    public long offsetOf(long index) {
        long rest = index;
        long offset = 0;
        long step = 1;
        for (int i = lengths.length - 1; i >= 0; i--) {
            Axis axis = axes.get(i);
            offset += step * axis.indexAt(rest % axis.count());
            rest /= axis.count();
            step *= lengths[i];
        }
        return offset;
    }

    @Override
    public long runAt(long index) {
        long inBand = index % band;
        return Math.min(run - inBand % run, band - inBand);
    }
}
