package io.sluice.reader.zarr.internal.array;

import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.ByteCodec;
import io.sluice.spi.Workers;
import io.sluice.support.array.Tiling;
import java.util.ArrayList;
import java.util.List;

/** An array of strings or bytes of any length. */
final class VariableArray extends ZarrArray {
    private static final long serialVersionUID = 1;

    private final VariableBytes values;
    private final byte[] fill;

    VariableArray(String where, long[] shape, StoredChunks chunks, VariableBytes values, byte[] fill) {
        super(where, shape, chunks.encoding().chunkShape(), VariableBytes.HANDLE_BYTES, chunks);
        this.values = values;
        this.fill = fill;
    }

    @Override
    Type elementType() {
        return values.type();
    }

    @Override
    public boolean isVariable() {
        return true;
    }

    @Override
    Column readInto(byte[] handles, Tiling tiling, long from, long to, Workers workers, SharedWork shared) {
        List<byte[]> numbered = new ArrayList<>(List.of(fill));
        Transposition transposition =
                new Transposition(tiling, chunks().encoding().order());
        int count = tiling.chunkBytes() / VariableBytes.HANDLE_BYTES;
        copyChunks(
                handles,
                tiling,
                from,
                to,
                workers,
                shared,
                place -> chunks().read(place, ByteCodec.UNKNOWN, shared),
                chunk -> transposition.undo(values.handles(chunk, append(numbered, chunk), count)));
        return located(() -> values.gather(handles, numbered, limits()));
    }

    private static int append(List<byte[]> numbered, byte[] chunk) {
        synchronized (numbered) {
            numbered.add(chunk);
            return numbered.size() - 1;
        }
    }
}
