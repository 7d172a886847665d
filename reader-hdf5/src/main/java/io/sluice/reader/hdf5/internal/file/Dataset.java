package io.sluice.reader.hdf5.internal.file;

import com.google.common.base.Suppliers;
import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.jhdf.object.message.DataSpace;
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
    private final DataSpace space;
    private final long[] shape;
    private final Supplier<Datatype> datatype;
    private final Supplier<DataLayout> layout;

    Dataset(FileBytes file, Structure dataspace, Structure type, Function<Dataset, DataLayout> layoutOf) {
        this.file = file;
        space = DataSpace.readDataSpace(dataspace.buffer(), file.superblock());
        shape = space.getDimensionsAsLong();
        if (Arrays.stream(shape).anyMatch(length -> length < 0)) {
            throw Damage.of("an axis has a negative length");
        }
        datatype = Suppliers.memoize(() -> new DatatypeMessage(file).parse(type.fresh(), 0));
        layout = Suppliers.memoize(() -> layoutOf.apply(this));
    }

    /** Whether it has a type and no value, not even an empty list. */
    public boolean isNull() {
        return space.getType() == NULL_SPACE;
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
        long length = space.getMaxSizes()[axis];
        return length < 0 ? Long.MAX_VALUE : length;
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
