package io.sluice.reader.hdf5.internal.file;

import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sluice.support.codec.Codec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;

/**
 * The bitshuffle filter. jhdf puts the bits back in order. The blocks are decompressed here, since jhdf 0.13 has no
 * zstd, and takes a short last block of LZ4 for values.
 */
final class Bitshuffle {
    static final int ID = 32008;

    // Places in the filter's client data.
    private static final int ELEMENT_BYTES = 2;
    private static final int BLOCK_ELEMENTS = 3;
    private static final int COMPRESSION = 4;

    private static final int NONE = 0;
    private static final int LZ4 = 2;
    private static final int ZSTD = 3;

    /** Elements are shuffled in groups of this many. Those left over at the end are stored as they are. */
    private static final int GROUP = 8;

    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private Bitshuffle() {}

    static boolean compresses(FilterInfo filter) {
        return filter.getId() == ID && clientData(filter)[COMPRESSION] != NONE;
    }

    private static int[] clientData(FilterInfo filter) {
        return Arrays.copyOf(filter.getData(), COMPRESSION + 1);
    }

    /** Gives at most so many bytes, if it compresses. */
    static byte[] decode(FilterInfo filter, byte[] source, int mostBytes) throws DataFormatException {
        int[] data = clientData(filter);
        int width = data[ELEMENT_BYTES];
        byte[] shuffled = source;
        if (data[COMPRESSION] != NONE) {
            ByteBuffer header = ByteBuffer.wrap(source);
            long size = header.getLong();
            int blockBytes = header.getInt();
            if (size < 0 || size > mostBytes || blockBytes <= 0 || blockBytes % ((long) GROUP * width) != 0) {
                throw Damage.of("a chunk claims " + size + " bytes in blocks of " + blockBytes);
            }
            shuffled = new byte[(int) size];
            decompress(data[COMPRESSION], source, blockBytes, GROUP * width, shuffled);
            data[BLOCK_ELEMENTS] = blockBytes / width;
            data[COMPRESSION] = NONE;
        }
        return FilterService.decode(new FilterInfo(ID, filter.getName(), filter.isOptional(), data), shuffled);
    }

    private static void decompress(int compression, byte[] source, int blockBytes, int groupBytes, byte[] target)
            throws DataFormatException {
        Codec codec = switch (compression) {
            case LZ4 -> Codec.LZ4_BLOCK;
            case ZSTD -> Codec.ZSTD;
            default -> throw Damage.unsupported("bitshuffle's compression " + compression);
        };
        ByteBuffer blocks = ByteBuffer.wrap(source).position(HEADER_BYTES);
        int end = target.length - target.length % groupBytes;
        int done = 0;
        while (done < end) {
            int length = Math.min(blockBytes, end - done);
            int stored = blocks.getInt();
            int from = blocks.position();
            blocks.position(from + stored);
            codec.decompress(source, from, stored, target, done, length);
            done += length;
        }
        blocks.get(target, end, target.length - end);
    }
}
