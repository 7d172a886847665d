package io.sluice.reader.hdf5.internal.file;

import com.google.common.base.Suppliers;
import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.jhdf.object.message.DataSpace;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.spi.Workers;
import io.sluice.support.array.Axes;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The shape, type and values of a dataset or an attribute. A row is one index of the first axis. Thread-safe.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_simple">Dataspace Message</a>
 */
public final class Dataset {
    private static final int NULL_SPACE = 2;

    private final FileBytes file;
    private final boolean isNull;
    private final long[] shape;
    private final long[] maxShape;
    private final Supplier<Datatype> datatype;
    private final Supplier<DataLayout> layout;

    private Dataset(
            FileBytes file,
            boolean isNull,
            long[] shape,
            long[] maxShape,
            Supplier<Datatype> datatype,
            Function<Dataset, DataLayout> layoutOf) {
        if (Arrays.stream(shape).anyMatch(length -> length < 0)) {
            throw Damage.of("an axis has a negative length");
        }
        this.file = file;
        this.isNull = isNull;
        this.shape = shape;
        this.maxShape = maxShape;
        this.datatype = datatype;
        layout = Suppliers.memoize(() -> layoutOf.apply(this));
    }

    static Dataset of(FileBytes file, Structure dataspace, Structure type, Function<Dataset, DataLayout> layoutOf) {
        DataSpace space = DataSpace.readDataSpace(dataspace.buffer(), file.superblock());
        return new Dataset(
                file,
                space.getType() == NULL_SPACE,
                space.getDimensionsAsLong(),
                space.getMaxSizes(),
                Suppliers.memoize(() -> new DatatypeMessage(file).parse(type.fresh(), 0)),
                layoutOf);
    }

    /** The same type in another shape, whose values come from elsewhere. */
    Dataset reshaped(long[] newShape, Function<Dataset, DataLayout> layoutOf) {
        return new Dataset(file, false, newShape, newShape, datatype, layoutOf);
    }

    /** The same bytes, read as another type of the same size. */
    Dataset as(Datatype other) {
        return joined(rank(), other);
    }

    /** The same bytes, where all that lies along the axes from {@code rank} on is one element. */
    Dataset joined(int rank, Datatype element) {
        long[] outer = Arrays.copyOf(shape, rank);
        DataLayout whole = (from, to, target, workers) -> layout.get().read(0, rows(), target, workers);
        return new Dataset(file, isNull, outer, outer, () -> element, unused -> rank == 0 ? whole : layout.get());
    }

    /** A region's elements, as a dataset of their own that is read whole. */
    Dataset part(Region region) {
        return reshaped(region.shape(), part -> (from, to, target, workers) -> {
            long first = from * part.rowElements();
            long end = to * part.rowElements();
            new RegionReader(this, region, end, Elements::bytes, datatype().size(), workers)
                    .copy(first, end - first, target, 0);
        });
    }

    /** A small dataset of two axes, with those exchanged. */
    public Dataset transposed() {
        return reshaped(new long[] {shape[1], shape[0]}, unused -> {
            byte[] stored = readAll().bytes();
            int size = datatype().size();
            return (from, to, target, workers) -> {
                for (int i = 0; i < target.length / size; i++) {
                    long place = i % shape[0] * shape[1] + from + i / shape[0];
                    System.arraycopy(stored, (int) place * size, target, i * size, size);
                }
            };
        });
    }

    /** Whether it has a type and no value, not even an empty list. */
    public boolean isNull() {
        return isNull;
    }

    public int rank() {
        return shape.length;
    }

    public long[] shape() {
        return shape.clone();
    }

    public long length(int axis) {
        return shape[axis];
    }

    /** The length to which an axis may grow. */
    long maxLength(int axis) {
        long length = maxShape[axis];
        return length < 0 ? Long.MAX_VALUE : length;
    }

    boolean mayGrow() {
        return Arrays.stream(maxShape).anyMatch(length -> length < 0 || length >= 0xFFFF_FFFFL);
    }

    /** A scalar counts as one row. */
    public long rows() {
        return isNull() ? 0 : rank() == 0 ? 1 : shape[0];
    }

    public Datatype datatype() {
        return datatype.get();
    }

    long rowElements() {
        return Arrays.stream(shape).skip(1).reduce(1, LongMath::saturatedMultiply);
    }

    /** What a row takes in memory, leaving out values of variable length. An empty axis still has a list for each index above. */
    public long rowBytes() {
        return Axes.rowBytes(shape, datatype().size());
    }

    /** How many rows are stored together, and so are best read together. */
    @CanIgnoreReturnValue
    public long chunkRows() {
        return Math.max(1, Math.min(rows(), layout.get().chunkRows()));
    }

    /** All of it, as a column of one row. */
    public Column value() {
        return isNull ? Column.nulls(Type.NULL, 1) : Axes.nest(datatype().decode(readAll()), shape, 0, 1);
    }

    public Elements readAll() {
        return read(0, rows(), Workers.inline());
    }

    /** The stored elements of rows [from, to), in row-major order. */
    public Elements read(long from, long to, Workers workers) {
        int size = datatype().size();
        file.limits().checkCell(LongMath.saturatedMultiply(to - from, rowBytes()), "a slice");
        int count = (int) ((to - from) * rowElements());
        byte[] bytes = new byte[count * size];
        if (count > 0) {
            layout.get().read(from, to, bytes, workers);
        }
        return new Elements(bytes, 0, size, count);
    }
}
