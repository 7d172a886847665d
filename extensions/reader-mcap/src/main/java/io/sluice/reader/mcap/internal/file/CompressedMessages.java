package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import io.sluice.support.codec.ZstdFrames;
import java.util.zip.DataFormatException;

/** Opens the messages of rosbag2's {@code --compression-mode message}, each of which is a zstd frame. */
final class CompressedMessages {
    private static final int ZSTD_MAGIC = 0xFD2FB528;

    private CompressedMessages() {}

    /** CDR starts with a zero, so the bytes tell, even for a file that was taken out of its bag. */
    private static boolean isCompressed(Channel channel, byte[] data) {
        return data.length >= Integer.BYTES
                && LittleEndian.getInt(data, 0) == ZSTD_MAGIC
                && channel.encoding().equals("cdr");
    }

    static Message open(Message message, Limits limits) {
        Channel channel = message.channel();
        try {
            return isCompressed(channel, message.data())
                    ? new Message(channel, message.time(), message.origin(), open(channel, message.data(), limits))
                    : message;
        } catch (DataException e) {
            throw e.at(message.place());
        }
    }

    static byte[] open(Channel channel, byte[] data, Limits limits) {
        if (!isCompressed(channel, data)) {
            return data;
        }
        try {
            long size = ZstdFrames.statedSize(data);
            if (size > 0) {
                return Codec.ZSTD.decompress(data, limits.checkCell(size, "a message"));
            }
            ByteSink plain = new ByteSink(0);
            Codec.ZSTD.decompressInto(plain, data, 0, data.length, limits, "a message");
            return plain.toArray();
        } catch (DataFormatException e) {
            throw new DataException("a message does not decompress as zstd; the file is corrupt, so copy it again", e);
        }
    }
}
