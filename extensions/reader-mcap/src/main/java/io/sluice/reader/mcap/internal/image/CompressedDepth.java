package io.sluice.reader.mcap.internal.image;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.episodes.Png;
import io.sluice.episodes.Tiff;
import io.sluice.spi.Messages;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * The images of {@code compressed_depth_image_transport}: a header with two factors, and then 16-bit codes as PNG or
 * RVL. The codes of a {@code 16UC1} image are its samples, and those of a {@code 32FC1} image are inverse depths.
 */
public final class CompressedDepth {
    private static final int MOST_PIXELS = 1 << 25;
    private static final Pattern FORMAT = Pattern.compile("(16UC1|mono16|32FC1); *compressedDepth *(png|rvl)? *");
    private static final int HEADER_BYTES = 12;
    private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int PNG_SIZE_OFFSET = 16;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Codes(int width, int height, short[] values) {}

    private CompressedDepth() {}

    public static boolean isNamedBy(String format) {
        return format.contains("compressedDepth");
    }

    /** As PNG, or as TIFF if the depths are floats. */
    public static byte[] encode(String format, byte[] data) {
        Matcher parts = FORMAT.matcher(format);
        if (!parts.matches()) {
            throw new DataException("the image format " + Messages.quote(format)
                    + " is not supported; name its topic in fields to get the bytes");
        }
        boolean isFloat = parts.group(1).equals("32FC1");
        try {
            ByteBuffer header = ByteBuffer.wrap(data).order(LITTLE_ENDIAN);
            header.getInt();
            float scale = header.getFloat();
            float shift = header.getFloat();
            byte[] image = Arrays.copyOfRange(data, HEADER_BYTES, data.length);
            ByteBuffer body = ByteBuffer.wrap(image);
            if ("rvl".equals(parts.group(2))) {
                Codes codes = ofRvl(body.order(LITTLE_ENDIAN));
                return isFloat ? depths(codes, scale, shift) : png(codes);
            }
            if (body.getLong() != PNG_SIGNATURE) {
                throw damaged("it holds no PNG image");
            }
            return isFloat ? depths(ofPng(image), scale, shift) : image;
        } catch (BufferUnderflowException e) {
            throw damaged("it ends early");
        }
    }

    private static Codes ofRvl(ByteBuffer body) {
        int width = body.getInt();
        int height = body.getInt();
        return new Codes(width, height, new Rvl(body).decode(pixelsOf(width, height)));
    }

    private static Codes ofPng(byte[] png) {
        ByteBuffer size = ByteBuffer.wrap(png).position(Math.min(png.length, PNG_SIZE_OFFSET));
        int width = size.getInt();
        int height = size.getInt();
        short[] values = new short[pixelsOf(width, height)];
        BufferedImage image;
        try {
            image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
        } catch (IOException | RuntimeException e) {
            throw damaged("its PNG image does not decode");
        }
        if (image == null || image.getType() != BufferedImage.TYPE_USHORT_GRAY) {
            throw damaged("its PNG image is not one channel of 16 bits");
        }
        image.getRaster().getDataElements(0, 0, width, height, values);
        return new Codes(width, height, values);
    }

    private static int pixelsOf(int width, int height) {
        if (width <= 0 || height <= 0 || (long) width * height > MOST_PIXELS) {
            throw damaged("it claims " + Integer.toUnsignedString(width) + " x " + Integer.toUnsignedString(height)
                    + " pixels, where 1 to " + MOST_PIXELS + " are allowed");
        }
        return width * height;
    }

    private static byte[] png(Codes codes) {
        ByteBuffer pixels =
                ByteBuffer.allocate(Short.BYTES * codes.values().length).order(LITTLE_ENDIAN);
        pixels.asShortBuffer().put(codes.values());
        return new Png(codes.width(), codes.height(), 1, Short.BYTES).encode(pixels.array(), 0);
    }

    /** In float arithmetic, so that they are the depths that a ROS subscriber gets. */
    private static byte[] depths(Codes codes, float scale, float shift) {
        ByteBuffer pixels =
                ByteBuffer.allocate(Float.BYTES * codes.values().length).order(LITTLE_ENDIAN);
        for (short code : codes.values()) {
            pixels.putFloat(code == 0 ? Float.NaN : scale / ((float) Short.toUnsignedInt(code) - shift));
        }
        return new Tiff(codes.width(), codes.height(), Type.FLOAT32).encode(pixels.array(), 0);
    }

    static DataException damaged(String problem) {
        return new DataException(
                "a compressedDepth image is damaged: " + problem + "; name its topic in fields to get the bytes");
    }
}
