package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Walks a file's data and finds its spans. It steps over the chunks that the index describes, and looks into the rest.
 *
 * <p>See <a href="https://mcap.dev/spec#data-section">MCAP, Data Section</a>.
 */
final class Scanner {
    private static final int WINDOW_BYTES = 64 << 10;
    private static final int RUN_BYTES = 1 << 20;

    /** A channel, a sequence number and a log time. */
    private static final int MESSAGE_START_BYTES = 14;

    private final RandomAccess file;
    private final Limits limits;
    private final Catalog catalog;
    private final Map<Long, Summary.Entry> indexed;
    private final long end;
    private final boolean mayBeCut;
    private final Set<Integer> channelsOfSpan = new HashSet<>();
    private long startOfSpan = Long.MAX_VALUE;
    private long endOfSpan;
    private long position = Summary.MAGIC.length;
    private long messages;
    private boolean isDone;
    private byte[] window = new byte[0];
    private long windowAt;

    Scanner(RandomAccess file, Optional<Summary> summary, Limits limits) throws IOException {
        this.file = file;
        this.limits = limits;
        catalog = summary.map(found -> found.catalog).orElseGet(Catalog::new);
        indexed = summary.map(found -> found.chunksByOffset).orElse(Map.of());
        end = summary.isPresent() ? summary.get().dataEnd : file.size();
        mayBeCut = summary.isEmpty();
    }

    Map<Integer, Channel> channels() {
        return catalog.channels();
    }

    /** How much it has looked into. */
    String progress() {
        return messages + " messages in its first " + position + " of " + end + " bytes";
    }

    /** The next span, or null after the last. */
    @Nullable
    Span next() throws IOException {
        try {
            long from = position;
            boolean isSpanEnded = false;
            while (!isDone && position < end && !isSpanEnded) {
                Summary.Entry chunk = indexed.get(position);
                if (chunk == null) {
                    boolean wasChunk = step() == Opcode.CHUNK;
                    isSpanEnded = !channelsOfSpan.isEmpty() && (wasChunk || position - from >= RUN_BYTES);
                } else if (channelsOfSpan.isEmpty()) {
                    position = chunk.next();
                    return chunk.span();
                } else {
                    break;
                }
                from = channelsOfSpan.isEmpty() ? position : from;
            }
            return channelsOfSpan.isEmpty() ? null : endSpan(from);
        } catch (DataException e) {
            throw e.at("byte " + position);
        }
    }

    private Span endSpan(long from) {
        Span span = new Span(
                from, position - from, startOfSpan, endOfSpan, Set.copyOf(channelsOfSpan), /* isIndexed= */ false);
        channelsOfSpan.clear();
        startOfSpan = Long.MAX_VALUE;
        endOfSpan = 0;
        return span;
    }

    /** Looks into one record, and returns its opcode. */
    private int step() throws IOException {
        long room = end - position - Body.HEADER_BYTES;
        byte[] header = room < 0 ? new byte[Body.HEADER_BYTES] : read(position, Body.HEADER_BYTES);
        int opcode = header[0] & 0xFF;
        long length = LittleEndian.getLong(header, 1);
        // A crash can leave zeros where the last records should be.
        if (opcode == 0 || length < 0 || length > room) {
            if (!mayBeCut) {
                throw Body.corrupt("a record is not valid, or runs past the data");
            }
            isDone = true;
            return 0;
        }
        long bodyAt = position + Body.HEADER_BYTES;
        switch (opcode) {
            case Opcode.SCHEMA, Opcode.CHANNEL -> note(opcode, new Body(read(bodyAt, length)));
            case Opcode.MESSAGE -> note(opcode, new Body(read(bodyAt, Math.min(length, MESSAGE_START_BYTES))));
            case Opcode.CHUNK ->
                Chunks.recordsOf(new Body(read(bodyAt, length)), limits).forEachRecord(this::note);
            case Opcode.DATA_END -> {
                verifyAll(new Body(read(bodyAt, length)).u32());
                isDone = true;
            }
            default -> {}
        }
        position = bodyAt + length;
        return opcode;
    }

    private void note(int opcode, Body body) {
        catalog.add(opcode, body);
        if (opcode == Opcode.MESSAGE) {
            int channel = body.u16();
            if (!catalog.channels().containsKey(channel)) {
                throw Body.corrupt("a message is on the channel " + channel + ", which is not defined");
            }
            body.skip(Integer.BYTES);
            long time = body.u64();
            startOfSpan = Math.min(startOfSpan, time);
            endOfSpan = Math.max(endOfSpan, time);
            channelsOfSpan.add(channel);
            messages++;
        }
    }

    /** Messages outside chunks have no other checksum. With an index, checking it would read what is not wanted. */
    private void verifyAll(long stated) throws IOException {
        if (stated == 0 || !indexed.isEmpty()) {
            return;
        }
        CRC32 crc = new CRC32();
        for (long at = 0; at < position; at += RUN_BYTES) {
            crc.update(file.read(at, (int) Math.min(RUN_BYTES, position - at)));
        }
        if (crc.getValue() != stated) {
            throw Body.corrupt("the data before this fails its CRC");
        }
    }

    private byte[] read(long from, long length) throws IOException {
        // With an index, what lies past a record is likely a chunk that nobody wants.
        if (length > WINDOW_BYTES || !indexed.isEmpty()) {
            return file.read(from, limits.checkCell(length, "a record"));
        }
        if (from < windowAt || from + length > windowAt + window.length) {
            window = file.read(from, (int) Math.min(WINDOW_BYTES, end - from));
            windowAt = from;
        }
        return Arrays.copyOfRange(window, (int) (from - windowAt), (int) (from - windowAt + length));
    }
}
