package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Walks an MCAP file's data and finds its spans. It steps over the chunks that the index describes, and looks into the rest.
 *
 * <p>See <a href="https://mcap.dev/spec#data-section">MCAP, Data Section</a>.
 */
final class Scanner implements FileIndex.Indexer {
    private static final int WINDOW_BYTES = 64 << 10;
    private static final int RUN_BYTES = Span.Builder.RUN_BYTES;

    /** A channel, a sequence number and a log time. */
    private static final int MESSAGE_START_BYTES = 14;

    private final RandomAccess file;
    private final Limits limits;
    private final Catalog catalog;
    private final Map<Long, Summary.Entry> indexed;
    private final long end;
    private final boolean mayBeCut;
    private final Map<Integer, Long> statedCounts;
    private final Span.Builder span = new Span.Builder();
    private final List<Extras.Place> extras = new ArrayList<>();
    private long position = Summary.MAGIC.length;
    private boolean isDone;
    private byte[] window = new byte[0];
    private long windowAt;

    private Scanner(RandomAccess file, Optional<Summary> summary, Limits limits) throws IOException {
        this.file = file;
        this.limits = limits;
        catalog = summary.map(found -> found.catalog).orElseGet(Catalog::new);
        indexed = summary.map(found -> found.chunksByOffset).orElse(Map.of());
        end = summary.isPresent() ? summary.get().dataEnd : file.size();
        mayBeCut = summary.isEmpty();
        statedCounts = summary.map(found -> found.counts).orElse(Map.of());
    }

    static Scanner of(RandomAccess file, Limits limits, boolean allowsTruncated) throws IOException {
        Optional<Summary> summary = Summary.read(file, limits);
        if (summary.isEmpty() && !allowsTruncated) {
            throw FileIndex.cut("it ends at byte " + file.size() + " without its footer");
        }
        return new Scanner(file, summary, limits);
    }

    @Override
    public boolean scans() {
        return indexed.isEmpty();
    }

    @Override
    public FileIndex indexOf(List<Span> spans) {
        String warning = "it ends without its footer; read the " + span.total() + " messages in its first " + position
                + " of " + end + " bytes";
        return new FileIndex(
                Container.MCAP,
                catalog.channels(),
                spans,
                scans() ? Optional.of(span.counts()) : Optional.of(statedCounts).filter(counts -> !counts.isEmpty()),
                List.copyOf(extras),
                mayBeCut ? List.of(warning) : List.of());
    }

    @Override
    public @Nullable Span next() throws IOException {
        try {
            long from = position;
            boolean isSpanEnded = false;
            while (!isDone && position < end && !isSpanEnded) {
                Summary.Entry chunk = indexed.get(position);
                if (chunk == null) {
                    boolean wasChunk = step() == Opcode.CHUNK;
                    isSpanEnded = !span.isEmpty() && (wasChunk || position - from >= RUN_BYTES);
                } else if (span.isEmpty()) {
                    position = chunk.next();
                    return chunk.span();
                } else {
                    break;
                }
                from = span.isEmpty() ? position : from;
            }
            return span.isEmpty() ? null : span.build(from, position - from, Chunks::readScanned);
        } catch (DataException e) {
            throw e.at("byte " + position);
        }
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
            case Opcode.ATTACHMENT, Opcode.METADATA -> extras.add(new Extras.Place(opcode, bodyAt, length));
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
            span.add(channel, body.u64());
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
