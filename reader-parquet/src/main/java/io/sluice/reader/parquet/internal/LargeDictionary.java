package io.sluice.reader.parquet.internal;

import io.sluice.StorageException;
import io.sluice.support.bytes.ByteSink;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary of byte arrays that blocks copy their values from, as each would otherwise keep all of it alive. If
 * its page was streamed, the entries lie in a temporary file.
 */
final class LargeDictionary implements AutoCloseable {
    /** A dictionary is large from this size on. It is fixed, since the form of a block must not depend on the heap. */
    static final int SMALLEST = 16 << 20;

    /** The JDK keeps a native buffer for each thread, as large as its largest transfer. */
    private static final int TRANSFER_BYTES = 256 << 10;

    private final int[] offsets;
    private final PageBuffer held;
    private final @Nullable FileChannel spilled;

    private LargeDictionary(int[] offsets, PageBuffer held, @Nullable FileChannel spilled) {
        this.offsets = offsets;
        this.held = held;
        this.spilled = spilled;
    }

    /** Whether a dictionary is large, or fairly large with entries that hardly repeat, as pictures have. */
    static boolean suits(int pageBytes, int entries, long chunkEntries) {
        return pageBytes >= SMALLEST || (pageBytes > GroupSizes.LARGEST_ARRAY && 2L * entries > chunkEntries);
    }

    /** Takes over a page and its array. */
    static LargeDictionary in(PageBuffer page, int entries) {
        ByteArrayValues.checkEntries(entries, page.remaining());
        int[] offsets = new int[entries + 1];
        PageBuffer rest = new PageBuffer(page.data, page.position, page.end);
        for (int entry = 0; entry < entries; entry++) {
            int length = rest.takeInt();
            rest.take(length);
            offsets[entry + 1] = offsets[entry] + length;
        }
        return new LargeDictionary(offsets, page, null);
    }

    static LargeDictionary spill(StreamedPage page, int entries) {
        ByteArrayValues.checkEntries(entries, page.remaining());
        int[] offsets = new int[entries + 1];
        FileChannel file = createFile();
        LargeDictionary dictionary = new LargeDictionary(offsets, new PageBuffer(Pages.NO_BYTES, 0, 0), file);
        try {
            ByteSink waiting = new ByteSink(0);
            for (int entry = 0; entry < entries; entry++) {
                int before = waiting.size();
                page.takeValues(
                        0,
                        1,
                        (value, one) -> waiting.put(
                                value.data, value.position + Integer.BYTES, value.remaining() - Integer.BYTES));
                offsets[entry + 1] = offsets[entry] + waiting.size() - before;
                if (waiting.size() >= TRANSFER_BYTES || entry == entries - 1) {
                    drain(waiting, file);
                }
            }
            page.finish();
            return dictionary;
        } catch (RuntimeException | Error e) {
            dictionary.close();
            throw e;
        }
    }

    private static FileChannel createFile() {
        try {
            return FileChannel.open(
                    Files.createTempFile("sluice-", ".dictionary"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static void drain(ByteSink bytes, FileChannel file) {
        try {
            for (int at = 0; at < bytes.size(); ) {
                at += file.write(ByteBuffer.wrap(bytes.array(), at, Math.min(TRANSFER_BYTES, bytes.size() - at)));
            }
            bytes.resize(0);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static StorageException failed(IOException cause) {
        return new StorageException("a large dictionary's temporary file in java.io.tmpdir", cause);
    }

    boolean isValidText() {
        return held.isValidText;
    }

    int[] offsets() {
        return offsets;
    }

    void appendTo(ByteSink bytes, int index) {
        int start = offsets[index];
        int length = offsets[index + 1] - start;
        if (spilled == null) {
            bytes.put(held.data, held.position + Integer.BYTES * (index + 1) + start, length);
            return;
        }
        byte[] target = bytes.reserve(length);
        try {
            for (int done = 0, read; done < length; done += read) {
                ByteBuffer part = ByteBuffer.wrap(target, bytes.size() + done, Math.min(TRANSFER_BYTES, length - done));
                read = spilled.read(part, (long) start + done);
                if (read < 0) {
                    throw new EOFException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failed(e);
        }
        bytes.resize(bytes.size() + length);
    }

    @Override
    public void close() {
        Pages.BUFFERS.give(held.data);
        try {
            if (spilled != null) {
                spilled.close();
            }
        } catch (IOException e) {
            // It held only a copy.
        }
    }
}
