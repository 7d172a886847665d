package io.sluice.internal.datasets;

import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The one row cap, for every reader. It never splits, so nothing past its last row is opened. */
public final class CappedStream implements BlockStream {
    private final boolean isFiltered;
    private @Nullable BlockStream stream;
    private long remaining;
    private long window;

    /**
     * Caps a stream.
     *
     * @param isFiltered whether rows are dropped below, so that asking for just the missing ones could take for ever
     */
    public CappedStream(BlockStream stream, long rows, boolean isFiltered) {
        this.stream = stream;
        this.isFiltered = isFiltered;
        remaining = rows;
        window = rows;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        if (stream == null || remaining == 0) {
            return null;
        }
        int wanted = (int) Math.min(context.rowsWanted(), window);
        Block block = stream.next(new ForwardingContext(context) {
            @Override
            public int rowsWanted() {
                return wanted;
            }
        });
        if (block == null) {
            return null;
        }
        int taken = (int) Math.min(remaining, block.rowCount());
        remaining -= taken;
        window = isFiltered ? Math.max(remaining, 2L * wanted) : remaining;
        if (remaining == 0) {
            close();
        }
        return block.slice(0, taken);
    }

    @Override
    public void close() throws IOException {
        BlockStream open = stream;
        stream = null;
        if (open != null) {
            open.close();
        }
    }
}
