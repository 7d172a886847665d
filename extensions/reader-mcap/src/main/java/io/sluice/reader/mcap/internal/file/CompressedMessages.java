package io.sluice.reader.mcap.internal.file;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.LittleEndian;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Opens the messages of rosbag2's {@code --compression-mode message}, each of which is a zstd frame. */
final class CompressedMessages {
    private static final int ZSTD_MAGIC = 0xFD2FB528;

    private CompressedMessages() {}

    /** CDR starts with a zero, so the bytes tell, even for a file that was taken out of its bag. */
    static byte[] open(Channel channel, byte[] data, Limits limits) {
        if (data.length < Integer.BYTES
                || LittleEndian.getInt(data, 0) != ZSTD_MAGIC
                || !channel.encoding().equals("cdr")) {
            return data;
        }
        try {
            long size = Zstd.getFrameContentSize(data);
            if (size >= 0) {
                return Zstd.decompress(data, limits.checkCell(size, "a message"));
            }
            try (InputStream in = new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(data))) {
                byte[] plain = in.readNBytes(limits.cellBytes());
                limits.checkCell(plain.length + in.skip(1), "a message");
                return plain;
            }
        } catch (ZstdException | IOException e) {
            throw Body.corrupt("a message does not decompress as zstd");
        }
    }
}
