package io.sluice.reader.hdf5.internal.file;

import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.impl.VanillaChunkDecoder;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.codec.ByteShuffle;
import io.sluice.support.codec.Codec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;

/**
 * Undoes the filters of one dataset's chunks, last first.
 *
 * <p>The common ones are undone here, straight into place and never past the size of a chunk. Any other is left to the
 * {@link FilterService}.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_filter">Filter Pipeline Message</a>
 */
final class FilterPipeline {
    static final int SKIP_ALL = -1;

    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int FLETCHER32 = 3;
    private static final int LZF = 32000;
    private static final int BLOSC = 32001;
    private static final int LZ4 = 32004;
    private static final int ZSTD = 32015;

    /** The filters that are undone here. */
    private static final Map<Integer, String> NAMES = Map.of(
            DEFLATE,
            "gzip",
            SHUFFLE,
            "shuffle",
            FLETCHER32,
            "fletcher32",
            NBit.ID,
            "nbit",
            ScaleOffset.ID,
            "scaleoffset",
            LZF,
            "lzf",
            BLOSC,
            "blosc",
            LZ4,
            "lz4",
            Bitshuffle.ID,
            "bitshuffle",
            ZSTD,
            "zstd");

    /** Room for the header of a filter whose output has no known size. */
    private static final int SLACK_BYTES = 64 << 10;

    private final List<FilterInfo> filters;
    private final int chunkBytes;

    private FilterPipeline(List<FilterInfo> filters, int chunkBytes) {
        this.filters = filters;
        this.chunkBytes = chunkBytes;
    }

    static FilterPipeline of(ObjectHeader header, int chunkBytes) {
        List<FilterInfo> filters = filtersIn(header);
        filters.stream().filter(FilterPipeline::isForeign).forEach(FilterService::require);
        return new FilterPipeline(filters, chunkBytes);
    }

    private static List<FilterInfo> filtersIn(ObjectHeader header) {
        return header.find(ObjectHeader.FILTER_PIPELINE)
                .map(message -> new FilterPipelineMessage(message.buffer(), new BitSet()).getFilters())
                .orElse(List.of());
    }

    static List<String> namesIn(ObjectHeader header) {
        return filtersIn(header).stream()
                .map(filter -> NAMES.getOrDefault(filter.getId(), FilterService.nameOf(filter)))
                .toList();
    }

    /** Whether the size of what it writes depends on the values. */
    private static boolean compresses(FilterInfo filter) {
        int id = filter.getId();
        return id == Bitshuffle.ID ? Bitshuffle.compresses(filter) : id != SHUFFLE && id != FLETCHER32;
    }

    private static boolean isForeign(FilterInfo filter) {
        return !NAMES.containsKey(filter.getId());
    }

    /** Reads a chunk into its place. The last step writes there itself. */
    void decode(FileBytes file, ChunkIndex.Entry entry, int skipped, byte[] target, int offset) {
        List<FilterInfo> applied = new ArrayList<>();
        for (int i = 0; i < filters.size(); i++) {
            if ((skipped & (1 << i)) == 0) {
                applied.add(filters.get(i));
            }
        }
        if (applied.isEmpty()) {
            expectSize(entry.size(), chunkBytes);
            file.read(entry.address(), target, offset, chunkBytes);
            return;
        }
        byte[] bytes = file.read(entry.address(), entry.size());
        for (int step = applied.size() - 1; step > 0; step--) {
            bytes = undo(applied.get(step), applied.subList(0, step), bytes, file.limits());
        }
        expectSize(undoInto(applied.get(0), bytes, target, offset, chunkBytes), chunkBytes);
    }

    private byte[] undo(FilterInfo filter, List<FilterInfo> earlier, byte[] source, Limits limits) {
        if (isForeign(filter)) {
            byte[] decoded = FilterService.decode(filter, source);
            limits.checkCell(decoded.length, "a chunk");
            return decoded;
        }
        long room;
        if (!compresses(filter)) {
            room = (long) source.length - (filter.getId() == FLETCHER32 ? Integer.BYTES : 0);
        } else if (earlier.stream().anyMatch(FilterPipeline::compresses)) {
            room = Math.min(2L * chunkBytes + SLACK_BYTES, limits.cellBytes());
        } else {
            room = chunkBytes
                    + Integer.BYTES
                            * earlier.stream()
                                    .filter(other -> other.getId() == FLETCHER32)
                                    .count();
        }
        byte[] decoded = new byte[limits.checkCell(room, "a chunk")];
        int size = undoInto(filter, source, decoded, 0, decoded.length);
        return size == decoded.length ? decoded : Arrays.copyOf(decoded, size);
    }

    /** Returns the number of bytes written, which is at most {@code room}. */
    private static int undoInto(FilterInfo filter, byte[] source, byte[] target, int offset, int room) {
        if (isForeign(filter)) {
            return copy(FilterService.decode(filter, source), target, offset, room);
        }
        switch (filter.getId()) {
            case SHUFFLE -> {
                expectSize(source.length, room);
                ByteShuffle.undo(source, source.length, filter.getData()[0], target, offset);
                return room;
            }
            case FLETCHER32 -> {
                expectSize(source.length - Integer.BYTES, room);
                Fletcher32.verify(source);
                System.arraycopy(source, 0, target, offset, room);
                return room;
            }
            default -> {
                return decompress(filter, source, target, offset, room);
            }
        }
    }

    private static int copy(byte[] decoded, byte[] target, int offset, int room) {
        expectAtMost(decoded.length, room);
        System.arraycopy(decoded, 0, target, offset, decoded.length);
        return decoded.length;
    }

    private static int decompress(FilterInfo filter, byte[] source, byte[] target, int offset, int size) {
        try {
            return switch (filter.getId()) {
                case DEFLATE -> Codec.ZLIB.decompressUpTo(source, 0, source.length, target, offset, size);
                case ZSTD -> Codec.ZSTD.decompressUpTo(source, 0, source.length, target, offset, size);
                case BLOSC -> Codec.BLOSC.decompressUpTo(source, 0, source.length, target, offset, size);
                case LZF -> lzf(source, target, offset, size);
                case NBit.ID -> copy(NBit.decode(filter.getData(), source, size), target, offset, size);
                case ScaleOffset.ID -> copy(ScaleOffset.decode(filter.getData(), source, size), target, offset, size);
                case Bitshuffle.ID -> Bitshuffle.decode(filter, source, target, offset, size);
                default -> lz4(source, target, offset, size);
            };
        } catch (DataException e) {
            throw e;
        } catch (DataFormatException | LZFException | RuntimeException e) {
            throw new DataException("a chunk cannot be decompressed; the file is corrupt", e);
        }
    }

    /** LZF does not store its size, and its decoder must be told, so the lengths of literals and matches are added up. */
    private static int lzf(byte[] source, byte[] target, int offset, int room) throws LZFException {
        long size = 0;
        int at = 0;
        while (at < source.length) {
            int control = source[at++] & 0xFF;
            int match = control >> 5;
            size += match == 0 ? control + 1 : match + 2 + (match == 7 ? source[at++] & 0xFF : 0);
            at += match == 0 ? control + 1 : 1;
        }
        expectAtMost(size, room);
        new VanillaChunkDecoder().decodeChunk(source, 0, source.length, target, offset, offset + (int) size);
        return (int) size;
    }

    /** The total and the size of a block, then each block after its length. One that did not shrink is stored as it is. */
    private static int lz4(byte[] source, byte[] target, int offset, int room) throws DataFormatException {
        ByteBuffer blocks = ByteBuffer.wrap(source);
        long size = blocks.getLong();
        expectAtMost(size, room);
        long blockBytes = Integer.toUnsignedLong(blocks.getInt());
        int done = 0;
        while (done < size) {
            int length = (int) Math.min(blockBytes, size - done);
            int stored = blocks.getInt();
            if (stored == length) {
                blocks.get(target, offset + done, length);
            } else {
                Codec.LZ4_BLOCK.decompress(source, blocks.position(), stored, target, offset + done, length);
                blocks.position(blocks.position() + stored);
            }
            done += length;
        }
        return done;
    }

    private static void expectAtMost(long found, int room) {
        if (found < 0 || found > room) {
            throw Damage.of("a chunk has " + found + " bytes, more than the " + room + " that it can have");
        }
    }

    private static void expectSize(long found, int expected) {
        if (found != expected) {
            throw Damage.of("a chunk has " + found + " bytes, not " + expected);
        }
    }
}
