package io.sluice.reader.hdf5.internal.file;

import com.github.luben.zstd.Zstd;
import com.ning.compress.lzf.LZFException;
import com.ning.compress.lzf.util.ChunkDecoderFactory;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import io.sluice.support.array.ElementBytes;
import io.sluice.support.array.Zlib;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.DataFormatException;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Undoes the filters of one dataset's chunks, last first. */
final class Filters {
    static final int SKIP_ALL = -1;

    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int FLETCHER32 = 3;
    private static final int LZF = 32000;
    private static final int LZ4 = 32004;
    private static final int ZSTD = 32015;
    private static final Set<Integer> COMPRESSORS = Set.of(DEFLATE, LZF, LZ4, ZSTD);
    private static final Map<Integer, String> OTHER_NAMES = Map.of(4, "szip", 5, "nbit", 6, "scaleoffset");

    private final List<FilterInfo> filters;
    private final int chunkBytes;

    private Filters(List<FilterInfo> filters, int chunkBytes) {
        this.filters = filters;
        this.chunkBytes = chunkBytes;
    }

    static Filters of(Header header, int chunkBytes) {
        List<FilterInfo> filters = header.find(Header.FILTERS)
                .map(message -> new FilterPipelineMessage(message.buffer(), new BitSet()).getFilters())
                .orElse(List.of());
        for (FilterInfo filter : filters) {
            int id = filter.getId();
            if (id != SHUFFLE && id != FLETCHER32 && !COMPRESSORS.contains(id)) {
                throw Damage.unsupported("the filter " + Messages.quote(OTHER_NAMES.getOrDefault(id, filter.getName()))
                        + " (id " + id + ")");
            }
        }
        if (filters.stream()
                        .filter(filter -> COMPRESSORS.contains(filter.getId()))
                        .count()
                > 1) {
            throw Damage.unsupported("compressing twice");
        }
        return new Filters(filters, chunkBytes);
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
            byte[] plainer = new byte[sizeBefore(applied, step, bytes.length)];
            undo(applied.get(step), bytes, plainer, 0, plainer.length);
            bytes = plainer;
        }
        undo(applied.get(0), bytes, target, offset, chunkBytes);
    }

    private int sizeBefore(List<FilterInfo> applied, int step, int sizeAfter) {
        int id = applied.get(step).getId();
        if (COMPRESSORS.contains(id)) {
            long checksums = applied.stream()
                    .limit(step)
                    .filter(filter -> filter.getId() == FLETCHER32)
                    .count();
            return chunkBytes + (int) checksums * Integer.BYTES;
        }
        return id == FLETCHER32 ? sizeAfter - Integer.BYTES : sizeAfter;
    }

    private static void undo(FilterInfo filter, byte[] source, byte[] target, int offset, int size) {
        switch (filter.getId()) {
            case SHUFFLE -> {
                expectSize(source.length, size);
                ElementBytes.unshuffle(source, source.length, filter.getData()[0], target, offset);
            }
            case FLETCHER32 -> {
                expectSize(source.length - Integer.BYTES, size);
                Fletcher32.verify(source);
                System.arraycopy(source, 0, target, offset, size);
            }
            default -> expectSize(decompress(filter, source, target, offset, size), size);
        }
    }

    private static long decompress(FilterInfo filter, byte[] source, byte[] target, int offset, int size) {
        try {
            return switch (filter.getId()) {
                case DEFLATE -> Zlib.inflate(source, 0, source.length, target, offset, size);
                case ZSTD -> Zstd.decompressByteArray(target, offset, size, source, 0, source.length);
                case LZF -> {
                    ChunkDecoderFactory.safeInstance()
                            .decodeChunk(source, 0, source.length, target, offset, offset + size);
                    yield size;
                }
                default -> lz4(source, target, offset, size);
            };
        } catch (DataFormatException | LZFException | RuntimeException e) {
            throw new DataException("a chunk cannot be decompressed; the file is corrupt", e);
        }
    }

    /** The total and the size of a block, then each block after its length. One that did not shrink is stored as it is. */
    private static int lz4(byte[] source, byte[] target, int offset, int size) {
        ByteBuffer blocks = ByteBuffer.wrap(source);
        expectSize(blocks.getLong(), size);
        long blockBytes = Integer.toUnsignedLong(blocks.getInt());
        LZ4SafeDecompressor decompressor = LZ4Factory.fastestJavaInstance().safeDecompressor();
        int done = 0;
        while (done < size) {
            int length = (int) Math.min(blockBytes, size - done);
            int stored = blocks.getInt();
            if (stored == length) {
                blocks.get(target, offset + done, length);
            } else {
                expectSize(
                        decompressor.decompress(source, blocks.position(), stored, target, offset + done, length),
                        length);
                blocks.position(blocks.position() + stored);
            }
            done += length;
        }
        return done;
    }

    private static void expectSize(long found, int expected) {
        if (found != expected) {
            throw Damage.of("a chunk has " + found + " bytes, not " + expected);
        }
    }
}
