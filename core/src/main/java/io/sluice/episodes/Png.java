package io.sluice.episodes;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import io.sluice.Experimental;
import io.sluice.data.Video;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * The layout of raw frames, which a {@link Video} holds as PNG images so that none of their pixels changes.
 *
 * @param channels 1 for grey, 2 for grey and alpha, 3 for RGB, 4 for RGBA
 * @param sampleBytes 1, or 2 for little-endian samples of 16 bits
 */
@Experimental
public record Png(int width, int height, int channels, int sampleBytes) {
    private static final long SIGNATURE = 0x89504E470D0A1A0AL;
    private static final byte[] COLOUR_TYPE_BY_CHANNELS = {-1, 0, 4, 2, 6};
    private static final byte FILTER_UP = 2;

    public Png {
        checkArgument(width > 0 && height > 0 && channels >= 1 && channels <= 4, "not the shape of an image");
        checkArgument(sampleBytes == 1 || sampleBytes == 2, "a sample has 1 or 2 bytes");
    }

    /** Encodes rows of pixels that lie end to end from an offset. */
    public byte[] encode(byte[] pixels, int offset) {
        byte[] header = ByteBuffer.allocate(13)
                .putInt(width)
                .putInt(height)
                .put((byte) (Byte.SIZE * sampleBytes))
                .put(COLOUR_TYPE_BY_CHANNELS[channels])
                .array();
        return Bytes.concat(
                Longs.toByteArray(SIGNATURE),
                chunk("IHDR", header),
                chunk("IDAT", deflated(pixels, offset)),
                chunk("IEND", new byte[0]));
    }

    private byte[] deflated(byte[] pixels, int offset) {
        int rowBytes = width * channels * sampleBytes;
        int toBigEndian = sampleBytes - 1;
        byte[] line = new byte[1 + rowBytes];
        line[0] = FILTER_UP;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater, 1 << 16)) {
            for (int y = 0, at = offset; y < height; y++, at += rowBytes) {
                for (int x = 0; x < rowBytes; x++) {
                    line[1 + (x ^ toBigEndian)] = (byte) (pixels[at + x] - (y == 0 ? 0 : pixels[at + x - rowBytes]));
                }
                out.write(line);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    private static byte[] chunk(String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(data.length + 3 * Integer.BYTES);
        chunk.putInt(data.length).put(type.getBytes(US_ASCII)).put(data);
        CRC32 crc = new CRC32();
        crc.update(chunk.array(), Integer.BYTES, Integer.BYTES + data.length);
        return chunk.putInt((int) crc.getValue()).array();
    }
}
