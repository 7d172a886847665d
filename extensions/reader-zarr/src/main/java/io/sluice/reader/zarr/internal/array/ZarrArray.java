package io.sluice.reader.zarr.internal.array;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.Faults;
import io.sluice.spi.Limits;
import io.sluice.spi.Workers;
import io.sluice.support.array.Axes;
import io.sluice.support.array.Overlap;
import io.sluice.support.array.Tiling;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** An array whose rows can be read, on any thread. A row is one index of the first axis; a scalar has one. */
public abstract sealed class ZarrArray implements Serializable permits FixedArray, PictureArray, VariableArray {
    private static final long serialVersionUID = 1;

    private record ChunkName(ZarrArray array, List<Long> place) {}

    private final String where;
    private final long[] shape;
    private final long[] chunkShape;
    private final int elementBytes;
    private final StoredChunks chunks;

    ZarrArray(String where, long[] shape, long[] chunkShape, int elementBytes, StoredChunks chunks) {
        this.where = where;
        this.shape = shape;
        this.chunkShape = chunkShape;
        this.elementBytes = elementBytes;
        this.chunks = chunks;
        if (Arrays.stream(shape).skip(1).anyMatch(length -> length > Integer.MAX_VALUE)) {
            throw Faults.unsupported("shape", Arrays.toString(shape));
        }
    }

    abstract Type elementType();

    /** The flat values of rows [from, to), given a zeroed array with room for their elements. */
    abstract Column readInto(byte[] target, Tiling tiling, long from, long to, Workers workers, SharedWork shared);

    /** Whether it holds NumPy's byte strings, which may or may not be text. */
    public boolean holdsByteStrings() {
        return false;
    }

    /** Whether its elements may take far more than {@link #rowBytes()} tells. */
    public boolean isVariable() {
        return false;
    }

    /** Whether its elements are the files of pictures, in place of their pixels. */
    public boolean holdsPictures() {
        return false;
    }

    /** The type of the elements that its metadata counts. */
    public Type storedType() {
        return elementType();
    }

    /** A column of it, marked with what its values are. */
    public Field tagged(Field field) {
        return field;
    }

    /** Whether all its codecs can be undone. */
    public final boolean isReadable() {
        return chunks.encoding().chain().unsupported().isEmpty();
    }

    public final boolean isScalar() {
        return shape.length == 0;
    }

    public final long rows() {
        return isScalar() ? 1 : shape[0];
    }

    public long rowBytes() {
        return Axes.rowBytes(shape, elementBytes);
    }

    /** How many rows are stored together. */
    public final long chunkRows() {
        return Math.max(1, Math.min(rows(), chunkShape[0]));
    }

    /** The type of the whole, or of any slice of its rows. */
    public final Type type() {
        return typeWith(elementType());
    }

    /** That type around other elements. */
    public final Type typeWith(Type element) {
        return Axes.typeOf(element, shape, 0);
    }

    /** A column with an entry for each of rows [from, to). */
    public final Column read(long from, long to, Workers workers, SharedWork shared) {
        Tiling tiling = located(() -> {
            chunks.encoding().chain().unsupported().ifPresent(codec -> {
                throw Faults.unsupported("codec", codec);
            });
            limits().checkCell(LongMath.saturatedMultiply(to - from, rowBytes()), "a slice");
            return new Tiling(isScalar() ? new long[] {1} : shape, chunkShape, elementBytes, limits());
        });
        int count = (int) Arrays.stream(shape).skip(1).reduce(to - from, LongMath::saturatedMultiply);
        Column flat = readInto(new byte[count * elementBytes], tiling, from, to, workers, shared);
        return Axes.nest(flat, shape, 1, (int) (to - from));
    }

    final StoredChunks chunks() {
        return chunks;
    }

    final Limits limits() {
        return chunks.limits();
    }

    /** Names this array in what goes wrong. */
    final <T> T located(Supplier<T> work) {
        try {
            return work.get();
        } catch (DataException e) {
            throw e.at(where);
        }
    }

    /**
     * Copies the chunks that hold rows [from, to) to their places. A chunk with other rows too is kept for them.
     *
     * @param decoder gives the bytes of the chunk at a place, unless it was never written
     * @param elementsOf gives a chunk's elements in row-major order, from those bytes
     */
    final void copyChunks(
            byte[] target,
            Tiling tiling,
            long from,
            long to,
            Workers workers,
            SharedWork shared,
            Function<long[], Optional<byte[]>> decoder,
            UnaryOperator<byte[]> elementsOf) {
        if (target.length == 0) {
            return;
        }
        tiling.forEachChunk(from, to, target.length, workers, place -> {
            long rows = tiling.rowsWithin(place, from, to);
            long allRows = tiling.rowsIn(place);
            try {
                Optional<byte[]> chunk = rows == allRows
                        ? decoder.apply(place)
                        : shared.take(
                                new ChunkName(this, Longs.asList(place)),
                                rows,
                                allRows,
                                () -> decoder.apply(place),
                                bytes -> bytes.length);
                chunk.ifPresent(bytes -> new Overlap(tiling, place, from, to).copy(elementsOf.apply(bytes), target));
            } catch (DataException e) {
                throw e.at(chunks.describe(place));
            }
        });
    }
}
