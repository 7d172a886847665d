package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.sluice.internal.spi.MemoryBudget;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RemoteFile;
import io.sluice.spi.Retries;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Reads a remote file from what was fetched ahead, or else in cached blocks if the read is small, or else directly. */
public final class RemoteAccess implements RandomAccess {
    private static final int BLOCK_BYTES = 256 << 10;
    private static final int CACHED_BLOCKS = 64;

    private final long size;
    private final Fetcher fetcher;
    private final ReadAhead ahead;
    private final Cache<Long, byte[]> blocks = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(CACHED_BLOCKS)
            .build();

    public RemoteAccess(RemoteFile file, Retries retries) {
        size = file.size();
        fetcher = new Fetcher(file, retries);
        ahead = new ReadAhead(fetcher, MemoryBudget.shared());
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Promise willRead(List<Range> ranges) {
        return ahead.announce(ranges, size);
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        if (position < 0 || length > size - position) {
            throw new EOFException("the file ends at byte " + size + "; it is cut");
        }
        int done = 0;
        while (done < length) {
            int count = ahead.read(position + done, target, offset + done, length - done);
            done += count > 0 ? count : readNow(position + done, target, offset + done, length - done);
        }
    }

    private int readNow(long position, byte[] target, int offset, int length) throws IOException {
        long start = position / BLOCK_BYTES * BLOCK_BYTES;
        byte[] block = blocks.getIfPresent(start);
        if (block == null && length >= BLOCK_BYTES) {
            fetcher.fetch(position, target, offset, length);
            return length;
        }
        block = block == null ? blockAt(start) : block;
        int count = (int) Math.min(length, start + block.length - position);
        System.arraycopy(block, (int) (position - start), target, offset, count);
        return count;
    }

    private byte[] blockAt(long start) throws IOException {
        try {
            return blocks.get(start, () -> {
                byte[] block = new byte[(int) Math.min(BLOCK_BYTES, size - start)];
                fetcher.fetch(start, block, 0, block.length);
                return block;
            });
        } catch (ExecutionException e) {
            throw (IOException) requireNonNull(e.getCause());
        }
    }

    @Override
    public void close() {
        fetcher.stop();
        ahead.close();
        blocks.invalidateAll();
    }
}
