package io.sluice.reader.tfrecord.internal;

import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.codec.Codec;
import java.util.List;
import java.util.zip.DataFormatException;

/** A tensor stored as its raw bytes, perhaps deflated. With several unknown dimensions, its shape is stored beside it. */
record EncodedTensor(
        Key key, Type element, List<Integer> shape, List<Integer> sequences, boolean isDeflated, Limits limits)
        implements Feature {
    @Override
    public Field field(String name) {
        return Field.of(name, Shapes.typeOf(element, shape));
    }

    @Override
    public Items read(Examples examples) {
        boolean storesShape = Shapes.unknowns(shape) > 1;
        Key valueKey = storesShape ? Key.of(key.name() + "/value") : key;
        Items stored = new StoredTensor(valueKey, Type.BINARY, List.of(), sequences).read(examples);
        Offsets sizes = new Offsets();
        Column values = unpack((BytesColumn) stored.items(), sizes);
        Column tensors =
                storesShape ? foldByStoredShapes(values, sizes, examples) : Shapes.fold(key, values, shape, sizes);
        return new Items(tensors, stored.sequences());
    }

    private Column unpack(BytesColumn blobs, Offsets sizes) {
        int width = Math.max(1, element.byteWidth());
        ByteSink raw = new ByteSink((int) blobs.byteSize());
        for (int i = 0; i < blobs.size(); i++) {
            if (isDeflated) {
                inflate(blobs, i, raw);
            } else {
                raw.put(blobs.data(), blobs.start(i), blobs.end(i) - blobs.start(i));
            }
            if (raw.size() % width != 0) {
                throw key.problem("has bytes that are not whole " + element + " values; prepare the dataset again");
            }
            sizes.add(raw.size() / width);
        }
        return element.kind() == Kind.BOOLEAN
                ? Values.booleans(new FixedColumn(Type.UINT8, sizes.total(), null, raw.array()))
                : Column.wrap(element, sizes.total(), raw.array());
    }

    private void inflate(BytesColumn blobs, int index, ByteSink raw) {
        try {
            int from = blobs.start(index);
            Codec.ZLIB.decompressInto(raw, blobs.data(), from, blobs.end(index) - from, limits, "an inflated tensor");
        } catch (DataFormatException e) {
            throw key.problem("has corrupt zlib data (" + e.getMessage() + "); prepare the dataset again");
        }
    }

    private Column foldByStoredShapes(Column values, Offsets sizes, Examples examples) {
        int rank = shape.size();
        Feature shapes = new StoredTensor(Key.of(key.name() + "/shape"), Type.INT32, List.of(rank), sequences);
        FixedColumn lengths = (FixedColumn) ((ListColumn) shapes.read(examples).items()).elements();
        if (lengths.size() != (long) sizes.count() * rank) {
            throw key.problem("does not have one shape for each tensor; prepare the dataset again");
        }
        for (int tensor = 0; tensor < sizes.count(); tensor++) {
            long size = 1;
            boolean fits = true;
            for (int axis = 0; axis < rank; axis++) {
                long length = lengths.getLong(tensor * rank + axis);
                fits &= length >= 0 && (shape.get(axis) == Shapes.UNKNOWN || shape.get(axis) == length);
                size = Math.min(size * length, Integer.MAX_VALUE);
            }
            if (!fits || size != sizes.length(tensor)) {
                throw key.problem("has a stored shape that does not fit its values; prepare the dataset again");
            }
        }
        return Shapes.fold(values, shape, sizes.count(), (tensor, axis) -> lengths.getLong(tensor * rank + axis));
    }

    @Override
    public boolean expands() {
        return isDeflated;
    }
}
