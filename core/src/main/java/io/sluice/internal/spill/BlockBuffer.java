package io.sluice.internal.spill;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Schema;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds blocks for later: in memory up to a limit, and beyond it in a temporary file. A block comes back with the same
 * values, sizes and dictionaries from either, so an encoder cannot tell where it was.
 */
public final class BlockBuffer implements Closeable {
    /** Gives a block back, once. */
    public interface Ticket {
        Block take() throws IOException;
    }

    private final long memoryLimit;
    private final RangeSet<Long> free = TreeRangeSet.create(List.of(Range.atLeast(0L)));
    private long memoryBytes;
    private @Nullable FileChannel file;

    public BlockBuffer(long memoryLimit) {
        this.memoryLimit = memoryLimit;
    }

    public Ticket put(Block block, long bytes) throws IOException {
        // A block larger than the limit is in memory already, and spilling it would only copy it.
        if (memoryBytes + bytes > memoryLimit && bytes <= memoryLimit) {
            return spill(block);
        }
        memoryBytes += bytes;
        return () -> {
            memoryBytes -= bytes;
            return block;
        };
    }

    private Ticket spill(Block block) throws IOException {
        ByteSink bytes = new ByteSink(0);
        List<FlatBytesColumn> dictionaries = new ArrayList<>(0);
        block.columns().forEach(column -> ColumnBytes.write(column, bytes, dictionaries));
        Schema schema = block.schema();
        int rows = block.rowCount();
        int size = bytes.size();
        List<Range<Long>> extents = store(ByteBuffer.wrap(bytes.array(), 0, size));
        return () -> {
            ByteBuffer stored = load(extents, size);
            Iterator<FlatBytesColumn> kept = dictionaries.iterator();
            List<Column> columns = new ArrayList<>();
            schema.fields().forEach(field -> columns.add(ColumnBytes.read(field.type(), rows, stored, kept)));
            return new Block(schema, rows, columns);
        };
    }

    /** Fills the first gaps, so that the file is never larger than what it held at once. */
    private List<Range<Long>> store(ByteBuffer bytes) throws IOException {
        if (file == null) {
            file = TemporaryFiles.open();
        }
        List<Range<Long>> extents = new ArrayList<>(1);
        while (bytes.hasRemaining()) {
            Range<Long> gap = free.asRanges().iterator().next();
            long start = gap.lowerEndpoint();
            long room = gap.hasUpperBound() ? gap.upperEndpoint() - start : Long.MAX_VALUE;
            int length = file.write(bytes.slice(bytes.position(), (int) Math.min(room, bytes.remaining())), start);
            bytes.position(bytes.position() + length);
            extents.add(Range.closedOpen(start, start + length));
            free.remove(Range.closedOpen(start, start + length));
        }
        return extents;
    }

    private ByteBuffer load(List<Range<Long>> extents, int size) throws IOException {
        ByteBuffer bytes =
                ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).limit(0);
        for (Range<Long> extent : extents) {
            bytes.limit(bytes.position() + (int) (extent.upperEndpoint() - extent.lowerEndpoint()));
            while (bytes.hasRemaining()) {
                if (requireNonNull(file).read(bytes, extent.upperEndpoint() - bytes.remaining()) < 0) {
                    throw new EOFException("the temporary file of waiting rows was cut");
                }
            }
            free.add(extent);
        }
        return bytes.flip();
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
