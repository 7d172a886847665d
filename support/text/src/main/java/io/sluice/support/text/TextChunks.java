package io.sluice.support.text;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.Limits;
import io.sluice.spi.Shape;
import io.sluice.spi.SplitStream;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one part of a file into chunks of whole records, each of which is then decoded on any thread. There is always
 * at least one, if the part reaches the end of the file.
 */
public final class TextChunks extends SplitStream {
    /** The first chunks are small, so that a look at a few rows reads little. */
    private static final int FIRST_CHUNK = 64 << 10;

    /** A chunk's text, the places of its cells, and its columns. */
    private static final int MEMORY_PER_BYTE = 4;

    private static final int SAMPLE_WINDOWS = 8;
    private static final int SAMPLE_BYTES = 32 << 10;

    /**
     * How a file's records lie.
     *
     * @param firstRecord the offset at which they start
     * @param chunkBytes how much to decode at a time
     */
    public record Records(TextFile file, long firstRecord, RecordEnds ends, int chunkBytes, Limits limits) {}

    private final Records layout;
    private final long partStart;
    private final long partEnd;
    private final Function<TextChunk, BlockStream> decoder;
    private final InputStream in;
    private final LineCounts lines;

    /** A file that is cheap to read again has its lines counted only if one must be named. */
    private final boolean countsAsItReads;

    /** What was read past the last chunk, and where in the file that is. */
    private byte[] carried = new byte[0];

    private long offset;
    private long countedTo;
    private long linesSinceCounted;
    private int size = FIRST_CHUNK;
    private boolean done;

    public TextChunks(Records layout, FilePart part, Function<TextChunk, BlockStream> decoder) throws IOException {
        this.layout = layout;
        this.decoder = decoder;
        partStart = part.start();
        partEnd = part.end() >= part.file().size() ? Long.MAX_VALUE : part.end();
        offset = provenStart(layout, partStart);
        countedTo = offset;
        lines = new LineCounts(layout.file(), layout.ends().lineEnd());
        countsAsItReads =
                !layout.file().isSeekable() || layout.file().input().location().contains("://");
        in = layout.file().openAt(offset);
    }

    /**
     * The start of some record at or before an offset. The search goes back as far as the proof needs. A line end is also
     * proven by more plain text before it than a record may hold, since an earlier part fails on such a record.
     */
    private static long provenStart(Records layout, long offset) throws IOException {
        boolean isPlain = true;
        long lineStart = -1;
        for (long end = offset; end > layout.firstRecord(); end -= FIRST_CHUNK) {
            long from = Math.max(layout.firstRecord(), end - FIRST_CHUNK);
            byte[] window = layout.file().read(from, (int) (end - from));
            int proven = layout.ends().proven(window, 0, window.length);
            if (proven >= 0) {
                return from + proven;
            }
            isPlain &= layout.ends().isPlain(window);
            if (isPlain && lineStart < 0) {
                int last = layout.ends().last(window, 0, window.length);
                lineStart = last < 0 ? -1 : from + last;
            }
            if (isPlain
                    && lineStart >= 0
                    && (from == layout.firstRecord()
                            || lineStart - from > layout.limits().recordBytes())) {
                return lineStart;
            }
        }
        return layout.firstRecord();
    }

    /** The merged evidence of the first chunk and of a few windows spread over the file. */
    public static Shape sample(Records layout, Shape empty, Function<TextChunk, BlockStream> surveyor)
            throws IOException {
        QuietContext context = new QuietContext(empty);
        try (TextChunks chunks =
                new TextChunks(layout, FilePart.whole(layout.file().input()), surveyor)) {
            context.drain(requireNonNull(chunks.trySplit()));
        }
        long span = layout.file().input().size() - SAMPLE_BYTES - layout.firstRecord();
        for (int i = 1; i <= SAMPLE_WINDOWS && layout.file().isSeekable() && span > 0; i++) {
            byte[] window = layout.file().read(layout.firstRecord() + span * i / SAMPLE_WINDOWS, SAMPLE_BYTES);
            int from = layout.ends().proven(window, 0, window.length);
            from = from >= 0 ? from : layout.ends().first(window, 0, window.length, 1);
            int to = from < 0 ? -1 : layout.ends().last(window, from, window.length);
            if (to >= 0) {
                context.drain(surveyor.apply(TextChunk.of(window, from, to)));
            }
        }
        return context.seen();
    }

    @Override
    public @Nullable BlockStream trySplit() throws IOException {
        while (!done && offset < partEnd) {
            TextChunk chunk = nextChunk();
            if (chunk != null) {
                return BlockStream.taking((long) MEMORY_PER_BYTE * chunk.data().length, decoder.apply(chunk));
            }
        }
        return null;
    }

    /** Null if its records all start before the part does. */
    private @Nullable TextChunk nextChunk() throws IOException {
        int capacity = Math.max(size, carried.length + FIRST_CHUNK);
        byte[] data = TextChunk.BUFFERS.take(capacity + TextChunk.PADDING);
        System.arraycopy(carried, 0, data, 0, carried.length);
        int filled = carried.length;
        int end;
        while (true) {
            filled += in.readNBytes(data, filled, capacity - filled);
            done = filled < capacity;
            end = done ? filled : layout.ends().last(data, 0, filled);
            if (end >= 0) {
                break;
            }
            checkRecord(filled);
            capacity = (int) Math.min(2L * capacity, layout.limits().recordBytes() + 2L);
            data = Arrays.copyOf(data, capacity + TextChunk.PADDING);
        }
        carried = Arrays.copyOfRange(data, end, filled);
        if (!done && carried.length < Remainder.AT_HAND) {
            carried = join(carried, 0, carried.length, in.readNBytes(Remainder.AT_HAND), 2 * Remainder.AT_HAND);
        }
        size = Math.min(layout.chunkBytes(), 4 * size);
        return cut(data, end);
    }

    private void checkRecord(int bytes) {
        try {
            layout.limits().checkRecord(bytes);
            // The buffer doubles, and the old one is held while it is copied.
            if (bytes > Workers.inline().memoryBudget() / 9 * 8) {
                throw new DataException("a record of over " + bytes
                        + " bytes does not fit in the Java heap; raise -Xmx, and maxRecordBytes if it passes "
                        + layout.limits().recordBytes());
            }
        } catch (DataException e) {
            throw new DataException(e.getMessage() + "; or else close the quote or bracket that it leaves open", e)
                    .at("line " + nextLine().getAsLong());
        }
    }

    /** The line that the next chunk starts on. */
    private LongSupplier nextLine() {
        long counted = countedTo;
        long since = linesSinceCounted;
        return () -> 1 + lines.before(counted) + since;
    }

    private @Nullable TextChunk cut(byte[] data, int end) {
        int from = endAtOrAfter(data, end, partStart);
        int to = endAtOrAfter(data, end, partEnd);
        boolean isFirst = offset + from == layout.firstRecord();
        LongSupplier firstLine = nextLine();
        Remainder rest = done && to == end
                ? Remainder.NONE
                : new Remainder(layout.file(), offset + to, join(data, to, end, carried, Remainder.AT_HAND));
        offset += end;
        if (countsAsItReads) {
            linesSinceCounted += Words.count(data, 0, end, layout.ends().lineEnd());
        } else {
            countedTo = offset;
        }
        if (from == end && !done) {
            TextChunk.BUFFERS.give(data);
            return null;
        }
        return new TextChunk(data, from, to, layout.ends().lineEnd(), firstLine, isFirst, rest);
    }

    /** Some bytes and then others, up to a length. */
    private static byte[] join(byte[] first, int from, int to, byte[] second, int most) {
        int taken = Math.min(to - from, most);
        byte[] joined = new byte[Math.min(taken + second.length, most)];
        System.arraycopy(first, from, joined, 0, taken);
        System.arraycopy(second, 0, joined, taken, joined.length - taken);
        return joined;
    }

    /** Where in a chunk the first record starts that is at or after an offset of the file. */
    private int endAtOrAfter(byte[] data, int end, long fileOffset) {
        if (fileOffset <= offset || fileOffset - offset >= end) {
            return fileOffset <= offset ? 0 : end;
        }
        int found = layout.ends().first(data, 0, end, (int) (fileOffset - offset));
        return found < 0 ? end : found;
    }

    @Override
    protected void release() throws IOException {
        in.close();
    }
}
