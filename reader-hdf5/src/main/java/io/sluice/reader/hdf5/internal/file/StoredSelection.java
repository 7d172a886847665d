package io.sluice.reader.hdf5.internal.file;

import com.google.common.collect.Iterables;
import io.sluice.reader.hdf5.internal.file.Hyperslab.Axis;
import io.sluice.spi.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A selection as a virtual dataset or a region reference stores it, without the shape that it selects from.
 *
 * @param parts hyperslabs, or single elements
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#sec_fmt3_appendixd">Encoding for Dataspace and Reference</a>
 */
record StoredSelection(int kind, List<List<Axis>> parts) {
    private static final int NONE = 0;
    private static final int POINTS = 1;
    private static final int HYPERSLABS = 2;
    private static final int ALL = 3;
    private static final int IS_REGULAR = 0x01;
    private static final int MOST_AXES = 32;

    static StoredSelection parse(Structure fields) {
        int kind = (int) fields.u32();
        long version = fields.u32();
        if (kind < NONE || kind > ALL || version < 1 || version > (kind == NONE || kind == ALL ? 1 : kind + 1)) {
            throw Damage.unsupported("a selection of kind " + kind + " and version " + version);
        }
        if (kind == NONE || kind == ALL) {
            fields.skip(8);
            return new StoredSelection(kind, List.of());
        }
        boolean isRegular = kind == HYPERSLABS && version > 1 && (fields.u8() & IS_REGULAR) != 0;
        int width;
        if (version == 1) {
            fields.skip(8);
            width = Integer.BYTES;
        } else if (kind == HYPERSLABS && version == 2) {
            fields.skip(4);
            width = Long.BYTES;
        } else {
            width = fields.u8();
        }
        long rank = fields.u32();
        if (rank == 0 || rank > MOST_AXES || width == 0 || width > Long.BYTES) {
            throw Damage.of("a selection has " + rank + " axes, in numbers of " + width + " bytes");
        }
        List<List<Axis>> parts = new ArrayList<>();
        for (long left = isRegular ? 1 : fields.unsigned(width); left > 0; left--) {
            parts.add(isRegular ? regular(fields, width, (int) rank) : box(fields, width, (int) rank, kind == POINTS));
        }
        return new StoredSelection(kind, parts);
    }

    private static List<Axis> regular(Structure fields, int width, int rank) {
        return Stream.generate(() -> Axis.of(
                        fields.unsigned(width), fields.unsigned(width), countIn(fields, width), countIn(fields, width)))
                .limit(rank)
                .toList();
    }

    private static long countIn(Structure fields, int width) {
        long count = fields.unsigned(width);
        return count == -1L >>> (Long.SIZE - Byte.SIZE * width) ? Axis.UNLIMITED : count;
    }

    private static List<Axis> box(Structure fields, int width, int rank, boolean isPoint) {
        long[] first =
                LongStream.generate(() -> fields.unsigned(width)).limit(rank).toArray();
        List<Axis> axes = new ArrayList<>();
        for (long start : first) {
            axes.add(Axis.of(start, 1, 1, isPoint ? 1 : Math.max(0, fields.unsigned(width) - start + 1)));
        }
        return axes;
    }

    boolean isPoints() {
        return kind == POINTS;
    }

    /** The axis along which it grows with its dataset, or -1. */
    int unlimitedAxis() {
        return parts.size() != 1 ? -1 : Iterables.indexOf(parts.get(0), axis -> axis.count() == Axis.UNLIMITED);
    }

    Axis unlimited() {
        return parts.get(0).get(unlimitedAxis());
    }

    /** This selection with an end in place of its unlimited axis. */
    StoredSelection limitedTo(Axis limited) {
        List<Axis> axes = new ArrayList<>(parts.get(0));
        axes.set(unlimitedAxis(), limited);
        return new StoredSelection(kind, List.of(axes));
    }

    /** The least length along an axis that holds it. */
    long end(int axis) {
        return parts.stream().mapToLong(part -> part.get(axis).end()).max().orElse(0);
    }

    Region in(long[] shape, Limits limits) {
        if (kind == ALL) {
            return Hyperslab.whole(shape);
        }
        if (parts.stream().flatMap(List::stream).anyMatch(axis -> axis.count() == Axis.UNLIMITED)) {
            throw Damage.of("a selection has no end");
        }
        List<Hyperslab> slabs =
                parts.stream().map(axes -> new Hyperslab(axes, shape)).toList();
        return slabs.size() == 1 && !isPoints() ? slabs.get(0) : new Runs(slabs, isPoints(), limits);
    }
}
