package io.sluice.reader.zarr.internal.array;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.ByteCodec;
import io.sluice.reader.zarr.internal.codec.Faults;
import io.sluice.reader.zarr.internal.codec.Png;
import io.sluice.spi.Workers;
import io.sluice.support.array.Tiling;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An array in which each chunk is one whole picture. Its elements are their files, in place of the last axes. */
final class PictureArray extends ZarrArray {
    private static final long serialVersionUID = 1;
    private static final int MOST_CHANNELS = 4;

    /** A guess at how much smaller a file is than its pixels. */
    private static final int COMPRESSION = 4;

    private final long[] pictureShape;
    private final Element sample;
    private final byte[] fill;

    private PictureArray(
            String where, long[] shape, long[] pictureShape, StoredChunks chunks, Element sample, byte[] fill) {
        super(
                where,
                shape,
                LongStream.generate(() -> 1).limit(Math.max(1, shape.length)).toArray(),
                1,
                chunks);
        this.pictureShape = pictureShape;
        this.sample = sample;
        this.fill = fill;
    }

    /** Empty if a chunk is a part of a picture, several, or one with its axes in another order. */
    static Optional<ZarrArray> of(String where, long[] shape, StoredChunks chunks, Element sample, byte[] fill) {
        long[] chunk = chunks.encoding().chunkShape();
        int[] order = chunks.encoding().order();
        int outer = 0;
        while (outer < shape.length - 2 && chunk[outer] == 1) {
            outer++;
        }
        long[] picture = Arrays.copyOfRange(shape, outer, shape.length);
        boolean isWhole = Arrays.equals(picture, Arrays.copyOfRange(chunk, outer, chunk.length))
                && (picture.length == 2 || (picture.length == 3 && picture[2] <= MOST_CHANNELS))
                && IntStream.range(0, order.length).allMatch(axis -> order[axis] == axis);
        return isWhole
                ? Optional.of(new PictureArray(where, Arrays.copyOf(shape, outer), picture, chunks, sample, fill))
                : Optional.empty();
    }

    @Override
    Type elementType() {
        return Type.BINARY;
    }

    @Override
    public boolean holdsPictures() {
        return true;
    }

    @Override
    public Type storedType() {
        return sample.type();
    }

    @Override
    public Field tagged(Field field) {
        Type type = field.type();
        return type.equals(Type.BINARY)
                ? field.withMetadata(Field.ASSET, "image")
                : field.withType(type.withFields(List.of(tagged(type.element()))));
    }

    @Override
    public long rowBytes() {
        return LongMath.saturatedMultiply(super.rowBytes(), 1 + pixelBytes() / COMPRESSION);
    }

    private long pixelBytes() {
        return Arrays.stream(pictureShape).reduce(sample.size(), LongMath::saturatedMultiply);
    }

    @Override
    Column readInto(byte[] target, Tiling tiling, long from, long to, Workers workers, SharedWork shared) {
        byte[][] files = new byte[target.length][];
        if (files.length > 0) {
            int bytes = (int) ((to - from) * rowBytes());
            tiling.forEachChunk(from, to, bytes, workers, place -> {
                long index = place[0] - from;
                for (int axis = 1; axis < place.length; axis++) {
                    index = index * tiling.length(axis) + place[axis];
                }
                files[(int) index] =
                        fileAt(Arrays.copyOf(place, chunks().encoding().chunkShape().length), shared);
            });
        }
        long bytes = Arrays.stream(files).mapToLong(file -> file.length).sum();
        return located(() -> {
            limits().checkCell(bytes, "a slice");
            return Column.of(Type.BINARY, Arrays.asList(files));
        });
    }

    private byte[] fileAt(long[] place, SharedWork shared) {
        try {
            return chunks().read(place, ByteCodec.UNKNOWN, shared).orElseGet(this::filled);
        } catch (DataException e) {
            throw e.at(chunks().describe(place));
        }
    }

    /** zarr does not write a chunk that holds only the fill value, such as a black frame. */
    private byte[] filled() {
        if (!sample.type().equals(Type.UINT8) && !sample.type().equals(Type.UINT16)) {
            throw Faults.unsupported(
                    "picture that was never written, of type", sample.type().toString());
        }
        limits().checkCell(pixelBytes(), "a picture");
        int channels = pictureShape.length == 2 ? 1 : (int) pictureShape[2];
        long value = ((FixedColumn) sample.decode(fill.clone(), 1)).getLong(0);
        return Png.filled((int) pictureShape[0], (int) pictureShape[1], channels, sample.size(), (int) value);
    }
}
