package io.sluice.episodes;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Bytes;
import io.sluice.Experimental;
import io.sluice.data.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * The layout of raw frames of one channel whose samples {@link Png} cannot hold, such as float depths.
 *
 * @param sample int16, int32, float32 or float64
 */
@Experimental
public record Tiff(int width, int height, Type sample) {
    private static final int LITTLE_ENDIAN_MAGIC = 0x002A4949;
    private static final int HEADER_BYTES = 8;
    private static final int ENTRIES = 10;
    private static final int STRIP_OFFSET = HEADER_BYTES + Short.BYTES + 12 * ENTRIES + Integer.BYTES;
    private static final int DEFLATE = 8;
    private static final int BLACK_IS_ZERO = 1;
    private static final int SIGNED = 2;
    private static final int FLOAT = 3;

    /** The tags of TIFF 6.0 that are needed, in the order in which they must stand. */
    private enum Tag {
        IMAGE_WIDTH(256, true),
        IMAGE_LENGTH(257, true),
        BITS_PER_SAMPLE(258, false),
        COMPRESSION(259, false),
        PHOTOMETRIC_INTERPRETATION(262, false),
        STRIP_OFFSETS(273, true),
        SAMPLES_PER_PIXEL(277, false),
        ROWS_PER_STRIP(278, true),
        STRIP_BYTE_COUNTS(279, true),
        SAMPLE_FORMAT(339, false);

        private final int code;
        private final int type;

        Tag(int code, boolean isLong) {
            this.code = code;
            type = isLong ? 4 : 3;
        }

        void put(ByteBuffer directory, int value) {
            directory.putShort((short) code).putShort((short) type).putInt(1).putInt(value);
        }
    }

    public Tiff {
        checkArgument(width > 0 && height > 0, "not the shape of an image");
        checkArgument(
                Set.of(Type.INT16, Type.INT32, Type.FLOAT32, Type.FLOAT64).contains(sample), "not a type of sample");
    }

    /** Encodes rows of little-endian samples that lie end to end from an offset. */
    public byte[] encode(byte[] pixels, int offset) {
        byte[] strip = deflated(pixels, offset);
        ByteBuffer head = ByteBuffer.allocate(STRIP_OFFSET).order(ByteOrder.LITTLE_ENDIAN);
        head.putInt(LITTLE_ENDIAN_MAGIC).putInt(HEADER_BYTES).putShort((short) ENTRIES);
        Tag.IMAGE_WIDTH.put(head, width);
        Tag.IMAGE_LENGTH.put(head, height);
        Tag.BITS_PER_SAMPLE.put(head, Byte.SIZE * sample.byteWidth());
        Tag.COMPRESSION.put(head, DEFLATE);
        Tag.PHOTOMETRIC_INTERPRETATION.put(head, BLACK_IS_ZERO);
        Tag.STRIP_OFFSETS.put(head, STRIP_OFFSET);
        Tag.SAMPLES_PER_PIXEL.put(head, 1);
        Tag.ROWS_PER_STRIP.put(head, height);
        Tag.STRIP_BYTE_COUNTS.put(head, strip.length);
        Tag.SAMPLE_FORMAT.put(head, sample.kind().isFloat() ? FLOAT : SIGNED);
        return Bytes.concat(head.array(), strip);
    }

    private byte[] deflated(byte[] pixels, int offset) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater, 1 << 16)) {
            out.write(pixels, offset, width * height * sample.byteWidth());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }
}
