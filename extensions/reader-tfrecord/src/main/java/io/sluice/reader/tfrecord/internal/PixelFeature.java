package io.sluice.reader.tfrecord.internal;

import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;
import java.util.List;

/**
 * Images decoded to tensors of height, width and channels.
 *
 * @param element uint8, uint16, or float32, which TFDS stores as the four bytes of an RGBA pixel
 */
record PixelFeature(StoredTensor encoded, Type element, List<Integer> shape, Limits limits) implements Feature {
    private static final int RANK = 3;
    private static final int RGBA = 4;

    @Override
    public Field field(String name) {
        return Field.of(name, Shapes.typeOf(element, shape));
    }

    @Override
    public Items read(Examples examples) {
        Items stored = encoded.read(examples);
        return new Items(decodeImages(stored.items()), stored.sequences());
    }

    @Override
    public Feature withImagesEncoded() {
        return new AssetFeature(encoded, AssetFeature.IMAGE);
    }

    @Override
    public Column decodeImages(Column items) {
        BytesColumn images = (BytesColumn) items;
        ByteSink samples = new ByteSink(0);
        int[] lengths = new int[images.size() * RANK];
        for (int i = 0; i < images.size(); i++) {
            try {
                int[] found = append(Pixels.decode(images, i, limits), samples);
                System.arraycopy(found, 0, lengths, i * RANK, RANK);
            } catch (DataException e) {
                throw encoded.key().problem("cannot be decoded: " + e.getMessage() + "; read it without decodeImages");
            }
        }
        Column values = Column.wrap(element, samples.size() / element.byteWidth(), samples.array());
        return Shapes.fold(values, shape, images.size(), (image, axis) -> lengths[image * RANK + axis]);
    }

    /** Adds an image's samples, and returns its shape. */
    private int[] append(Pixels pixels, ByteSink samples) {
        boolean isFloat = element.kind() == Kind.FLOAT32;
        int channels = shape.get(2) == Shapes.UNKNOWN ? pixels.channels() : shape.get(2);
        int[] found = {pixels.height(), pixels.width(), isFloat ? 1 : channels};
        for (int axis = 0; axis < RANK; axis++) {
            if (shape.get(axis) != Shapes.UNKNOWN && shape.get(axis) != found[axis]) {
                throw new DataException("an image has the shape " + Arrays.toString(found) + ", not " + shape);
            }
        }
        limits.checkCell(
                samples.size() + Shapes.knownSize(Ints.asList(found)) * element.byteWidth(), "a run of pixels");
        pixels.appendTo(samples, isFloat ? RGBA : channels, isFloat ? 1 : element.byteWidth());
        return found;
    }

    @Override
    public boolean expands() {
        return true;
    }
}
