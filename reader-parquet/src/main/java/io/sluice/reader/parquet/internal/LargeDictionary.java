package io.sluice.reader.parquet.internal;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.TemporaryFiles;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary of byte arrays that blocks copy their values from, as each would otherwise keep all of it alive. If
 * its page was streamed, the entries lie in a temporary file.
 */
final class LargeDictionary implements AutoCloseable {
    /** A dictionary is large from this size on. It is fixed, since the form of a block must not depend on the heap. */
    static final int SMALLEST = 16 << 20;

    private final int[] offsets;
    private final PageBuffer held;
    private final @Nullable SpillFile spilled;

    private LargeDictionary(int[] offsets, PageBuffer held, @Nullable SpillFile spilled) {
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
        SpillFile file = new SpillFile("a large dictionary");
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
                if (waiting.size() >= TemporaryFiles.TRANSFER_BYTES || entry == entries - 1) {
                    file.write((long) offsets[entry + 1] - waiting.size(), waiting.array(), 0, waiting.size());
                    waiting.resize(0);
                }
            }
            page.finish();
            return dictionary;
        } catch (RuntimeException | Error e) {
            dictionary.close();
            throw e;
        }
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
        spilled.read(start, bytes.reserve(length), bytes.size(), length);
        bytes.resize(bytes.size() + length);
    }

    @Override
    public void close() {
        Pages.BUFFERS.give(held.data);
        if (spilled != null) {
            spilled.close();
        }
    }
}
