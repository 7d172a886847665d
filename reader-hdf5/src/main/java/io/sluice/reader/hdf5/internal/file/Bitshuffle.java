package io.sluice.reader.hdf5.internal.file;

import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sluice.support.codec.BitShuffle;
import io.sluice.support.codec.Codec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;

/** The bitshuffle filter. jhdf 0.13 has no zstd for it, and takes a short last block of LZ4 for values. */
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

    private static final int USUAL_BLOCK_BYTES = 8192;
    private static final int FEWEST_BLOCK_ELEMENTS = 128;

    private Bitshuffle() {}

    static boolean compresses(FilterInfo filter) {
        return filter.getId() == ID && clientData(filter)[COMPRESSION] != NONE;
    }

    private static int[] clientData(FilterInfo filter) {
        return Arrays.copyOf(filter.getData(), COMPRESSION + 1);
    }

    /** Returns the number of bytes written, which is at most {@code room}. */
    static int decode(FilterInfo filter, byte[] source, byte[] target, int offset, int room)
            throws DataFormatException {
        int[] data = clientData(filter);
        int width = data[ELEMENT_BYTES];
        boolean isCompressed = data[COMPRESSION] != NONE;
        ByteBuffer blocks = ByteBuffer.wrap(source);
        long size = isCompressed ? blocks.getLong() : source.length;
        long stated = isCompressed ? blocks.getInt() : (long) data[BLOCK_ELEMENTS] * width;
        long blockBytes = stated != 0
                ? stated
                : (long) width * Math.max(FEWEST_BLOCK_ELEMENTS, USUAL_BLOCK_BYTES / width / GROUP * GROUP);
        long groupBytes = (long) GROUP * width;
        if (size < 0 || size > room || width <= 0 || blockBytes <= 0 || blockBytes % groupBytes != 0) {
            throw Damage.of("a chunk claims " + size + " bytes in blocks of " + blockBytes);
        }
        int end = (int) (size - size % groupBytes);
        byte[] block = new byte[(int) Math.min(blockBytes, end)];
        for (int done = 0; done < end; done += block.length) {
            int length = Math.min(block.length, end - done);
            if (isCompressed) {
                int stored = blocks.getInt();
                codecOf(data[COMPRESSION]).decompress(source, blocks.position(), stored, block, 0, length);
                blocks.position(blocks.position() + stored);
            } else {
                blocks.get(block, 0, length);
            }
            BitShuffle.undo(block, length, width, target, offset + done);
        }
        blocks.get(target, offset + end, (int) size - end);
        return (int) size;
    }

    private static Codec codecOf(int compression) {
        return switch (compression) {
            case LZ4 -> Codec.LZ4_BLOCK;
            case ZSTD -> Codec.ZSTD;
            default -> throw Damage.unsupported("bitshuffle's compression " + compression);
        };
    }
}
