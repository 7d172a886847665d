package io.sluice.support.arrow;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import io.sluice.support.codec.Codec;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/**
 * The wanted buffers of one batch. Compressed ones are held in memory, or in a temporary file if they are too large.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#compression">Compression</a>
 */
final class BatchBody implements Closeable {
    /** In place of a buffer's size, this says that it was left as it is. */
    static final long UNCOMPRESSED = -1;

    /** A body this small is read at once, since a read for each buffer would cost more. */
    private static final int SMALL_BODY = 16 << 10;

    private static final int LEAST_SHARED_BYTES = 256 << 10;

    private final IpcInput input;
    private final BatchHeader header;
    private final BodyBuffer[] buffers;
    private @Nullable SpillFile spill;
    private long bytes;

    BatchBody(IpcInput input, BatchHeader header) {
        this.input = input;
        this.header = header;
        buffers = new BodyBuffer[header.bufferCount()];
        Arrays.fill(buffers, BodyBuffer.Held.EMPTY);
    }

    /**
     * Makes some buffers readable.
     *
     * @param isHeld whether uncompressed ones are read whole, and not a run of rows at a time
     */
    void open(int[] wanted, boolean isHeld, Workers workers) throws IOException {
        RandomAccess.Range range = header.body;
        BodyBuffer body = new BodyBuffer.Stored(input.bytes(), range.start(), range.end() - range.start());
        if (body.size() <= SMALL_BODY && wanted.length > 0) {
            body = held(body);
        }
        for (int index : wanted) {
            BodyBuffer buffer = part(body, header.range(index).start() - range.start(), header.size(index));
            buffers[index] = isHeld && header.codec == null ? held(buffer) : buffer;
        }
        if (header.codec != null) {
            decompress(header.codec, wanted, workers);
        }
        for (int index : wanted) {
            bytes = LongMath.saturatedAdd(bytes, buffers[index].size());
        }
    }

    private static BodyBuffer part(BodyBuffer whole, long from, long size) throws IOException {
        return whole instanceof BodyBuffer.Stored stored
                ? new BodyBuffer.Stored(stored.file(), stored.start() + from, size)
                : new BodyBuffer.Held(whole.fetch(from, (int) size), size);
    }

    private BodyBuffer held(BodyBuffer buffer) throws IOException {
        return new BodyBuffer.Held(buffer.fetch(0, input.limits().checkCell(buffer.size(), "a buffer")), buffer.size());
    }

    private void decompress(Codec codec, int[] wanted, Workers workers) throws IOException {
        long[] sizes = new long[wanted.length];
        long total = 0;
        for (int i = 0; i < wanted.length; i++) {
            BodyBuffer stored = buffers[wanted[i]];
            sizes[i] = stored.values(0, 1, Long.BYTES).integer(0, Long.BYTES);
            if (sizes[i] < UNCOMPRESSED) {
                throw IpcInput.corrupt("a buffer claims " + sizes[i] + " bytes");
            }
            buffers[wanted[i]] =
                    sizes[i] == 0 ? BodyBuffer.Held.EMPTY : part(stored, Long.BYTES, stored.size() - Long.BYTES);
            total = LongMath.saturatedAdd(total, Math.max(sizes[i], stored.size()));
        }
        if (total > Math.min(workers.memoryBudget() / 2, input.limits().cellBytes())) {
            spill(codec, wanted, sizes);
        } else if (total < LEAST_SHARED_BYTES) {
            IntStream.range(0, wanted.length).forEach(i -> hold(codec, wanted[i], sizes[i]));
        } else {
            workers.forEach(wanted.length, i -> hold(codec, wanted[i], sizes[i]));
        }
    }

    private void hold(Codec codec, int index, long size) {
        try {
            BodyBuffer stored = held(buffers[index]);
            if (size > 0) {
                BodyBuffer.Span packed = stored.fetch(0, (int) stored.size());
                byte[] plain = new byte[(int) size];
                codec.decompress(packed.bytes, packed.start, (int) stored.size(), plain, 0, plain.length);
                stored = new BodyBuffer.Held(new BodyBuffer.Span(plain, 0), size);
            }
            buffers[index] = stored;
        } catch (DataFormatException e) {
            throw damaged(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void spill(Codec codec, int[] wanted, long[] sizes) throws IOException {
        SpillFile file =
                new SpillFile(Arrays.stream(sizes).filter(size -> size > 0).reduce(0, LongMath::saturatedAdd));
        spill = file;
        for (int i = 0; i < wanted.length; i++) {
            if (sizes[i] > 0) {
                buffers[wanted[i]] = file.decompress(codec, buffers[wanted[i]], sizes[i]);
            }
        }
    }

    static DataException damaged(Exception cause) {
        return new DataException(
                "a buffer cannot be decompressed: " + cause.getMessage() + "; the file is corrupt", cause);
    }

    BatchHeader header() {
        return header;
    }

    /** The size of the open buffers. */
    long bytes() {
        return bytes;
    }

    /** One of a field's own buffers, counted from its validity. */
    BodyBuffer buffer(StoredField field, int number) {
        return buffers[header.firstBuffer(field) + number];
    }

    @Override
    public void close() throws IOException {
        if (spill != null) {
            spill.close();
        }
    }
}
