package io.sluice.reader.mcap.internal.file;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;

/**
 * What the end of a file says: where its data ends and, if it has a usable index, its channels and chunks.
 *
 * <p>See <a href="https://mcap.dev/spec#summary-section">MCAP, Summary Section</a>.
 */
final class Summary {
    static final byte[] MAGIC = {(byte) 0x89, 'M', 'C', 'A', 'P', '0', '\r', '\n'};
    private static final int FOOTER_BYTES = Body.HEADER_BYTES + 2 * Long.BYTES + Integer.BYTES;

    /**
     * An indexed chunk.
     *
     * @param next where the record after it and its message indexes starts
     */
    record Entry(Span span, long next) {}

    final long dataEnd;
    final Catalog catalog = new Catalog();
    final Map<Long, Entry> chunksByOffset = new HashMap<>();

    /** The messages of each channel; none if the file does not tell. */
    final Map<Integer, Long> counts = new HashMap<>();

    private Summary(long dataEnd) {
        this.dataEnd = dataEnd;
    }

    /** Nothing if the file has no footer. */
    static Optional<Summary> read(RandomAccess file, Limits limits) throws IOException {
        long footerAt = file.size() - MAGIC.length - FOOTER_BYTES;
        if (footerAt < MAGIC.length || !Arrays.equals(file.read(footerAt + FOOTER_BYTES, MAGIC.length), MAGIC)) {
            return Optional.empty();
        }
        byte[] footer = file.read(footerAt, FOOTER_BYTES);
        long start = LittleEndian.getLong(footer, Body.HEADER_BYTES);
        try {
            if (footer[0] != Opcode.FOOTER || start < 0 || start > footerAt) {
                throw Body.corrupt("the footer is not valid");
            }
            Summary summary = new Summary(start == 0 ? footerAt : start);
            byte[] section = file.read(summary.dataEnd, limits.checkCell(footerAt - summary.dataEnd, "the summary"));
            CRC32 crc = new CRC32();
            crc.update(section);
            crc.update(footer, 0, FOOTER_BYTES - Integer.BYTES);
            int stated = LittleEndian.getInt(footer, FOOTER_BYTES - Integer.BYTES);
            if (stated != 0 && stated != (int) crc.getValue()) {
                throw Body.corrupt("the summary fails its CRC");
            }
            summary.parse(section);
            return Optional.of(summary);
        } catch (DataException e) {
            throw e.at("byte " + (start > 0 && start < footerAt ? start : footerAt));
        }
    }

    /** Its groups may come in any order, and a channel needs its schema. */
    private void parse(byte[] section) {
        for (int wanted : List.of(Opcode.SCHEMA, Opcode.CHANNEL, Opcode.CHUNK_INDEX, Opcode.STATISTICS)) {
            new Body(section).forEachRecord((opcode, body) -> {
                if (opcode == wanted && opcode == Opcode.CHUNK_INDEX) {
                    addChunk(body);
                } else if (opcode == wanted && opcode == Opcode.STATISTICS) {
                    addCounts(body);
                } else if (opcode == wanted) {
                    catalog.add(opcode, body);
                }
            });
        }
        Set<Integer> known = catalog.channels().keySet();
        if (known.isEmpty()
                || !catalog.isComplete()
                || !chunksByOffset.values().stream().allMatch(chunk -> known.containsAll(chunk.span.channels()))) {
            chunksByOffset.clear();
        }
    }

    private void addCounts(Body statistics) {
        statistics.skip(3 * Long.BYTES + Short.BYTES + 4 * Integer.BYTES);
        for (Body map = statistics.part(statistics.u32()); map.hasMore(); ) {
            counts.put(map.u16(), map.u64());
        }
    }

    private void addChunk(Body index) {
        long start = index.u64();
        long end = Math.max(start, index.u64());
        long offset = index.u64();
        long length = index.u64();
        Set<Integer> channels = new HashSet<>();
        for (Body map = index.part(index.u32()); map.hasMore(); map.skip(Long.BYTES)) {
            channels.add(map.u16());
        }
        long indexBytes = index.u64();
        if (length < Body.HEADER_BYTES
                || LongMath.saturatedAdd(LongMath.saturatedAdd(offset, length), indexBytes) > dataEnd) {
            throw Body.corrupt("the index has a chunk outside the data");
        }
        chunksByOffset.put(
                offset,
                new Entry(
                        new Span(offset, length, start, end, Set.copyOf(channels), Chunks::readIndexed),
                        offset + length + indexBytes));
    }
}
