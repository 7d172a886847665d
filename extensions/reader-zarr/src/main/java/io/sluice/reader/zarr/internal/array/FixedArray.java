package io.sluice.reader.zarr.internal.array;

import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.spi.Workers;
import io.sluice.support.array.ElementBytes;
import io.sluice.support.array.Tiling;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An array of elements of one size. */
final class FixedArray extends ZarrArray {
    private static final long serialVersionUID = 1;

    private final Element element;
    private final byte[] fill;
    private final boolean fillsWithZeros;

    FixedArray(String where, long[] shape, StoredChunks chunks, Element element, byte[] fill) {
        super(where, shape, chunks.encoding().chunkShape(), element.size(), chunks);
        this.element = element;
        this.fill = fill;
        fillsWithZeros = Arrays.equals(fill, new byte[fill.length]);
    }

    @Override
    Type elementType() {
        return element.type();
    }

    @Override
    public boolean holdsByteStrings() {
        return element instanceof PaddedBytes bytes && bytes.isString();
    }

    @Override
    Column readInto(byte[] target, Tiling tiling, long from, long to, Workers workers, SharedWork shared) {
        if (target.length > 0 && !fillsWithZeros) {
            ElementBytes.fill(target, fill);
        }
        Transposition transposition =
                new Transposition(tiling, chunks().encoding().order());
        Function<long[], Optional<byte[]>> decoder =
                place -> chunks().read(place, tiling.chunkBytes(), shared).map(transposition::undo);
        copyChunks(target, tiling, from, to, workers, shared, decoder, UnaryOperator.identity());
        return located(() -> element.decode(target, target.length / element.size()));
    }
}
