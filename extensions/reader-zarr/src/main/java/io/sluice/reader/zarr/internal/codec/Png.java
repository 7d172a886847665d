package io.sluice.reader.zarr.internal.codec;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.LittleEndian;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A chunk as a <a href="https://www.w3.org/TR/png-3/#5Chunk-layout">PNG</a> of 8 or 16 bits. Its samples come little-endian. */
public record Png() implements ByteCodec {
    private static final int SIGNATURE_BYTES = 8;

    /** The length, type and CRC around each part of the file. */
    private static final int FRAME_BYTES = 12;

    @Override
    public byte[] undo(byte[] source, int size, Limits limits) {
        verify(source);
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(source))) {
            reader.setInput(in, /* seekForwardOnly= */ true, /* ignoreMetadata= */ true);
            ImageTypeSpecifier type = reader.getRawImageType(0);
            if (type.getColorModel() instanceof IndexColorModel) {
                throw Faults.unsupported("kind of PNG", "palette");
            }
            int sampleBytes = type.getBitsPerBand(0) / Byte.SIZE;
            long bytes = LongMath.saturatedMultiply(
                    (long) reader.getWidth(0) * reader.getHeight(0), (long) type.getNumBands() * sampleBytes);
            Faults.expectSize(bytes, size);
            byte[] target = new byte[limits.checkCell(bytes, "a chunk")];
            copy(reader.read(0).getRaster(), type.getNumBands(), sampleBytes, target);
            return target;
        } catch (DataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Faults.undecodable("png", e);
        } finally {
            reader.dispose();
        }
    }

    /** The JDK's reader ignores the checksums. */
    private static void verify(byte[] file) {
        ByteBuffer numbers = ByteBuffer.wrap(file);
        for (int at = SIGNATURE_BYTES; at < file.length; ) {
            int length = file.length - at < FRAME_BYTES ? -1 : numbers.getInt(at);
            if (length < 0 || length > file.length - at - FRAME_BYTES) {
                throw Faults.corrupt("its PNG ends too soon, at byte " + at);
            }
            CRC32 crc = new CRC32();
            crc.update(file, at + Integer.BYTES, Integer.BYTES + length);
            if ((int) crc.getValue() != numbers.getInt(at + FRAME_BYTES - Integer.BYTES + length)) {
                throw Faults.corrupt("its PNG fails the CRC-32 of the part at byte " + at);
            }
            at += FRAME_BYTES + length;
        }
    }

    private static void copy(Raster raster, int bands, int sampleBytes, byte[] target) {
        if (raster.getNumBands() != bands) {
            throw Faults.unsupported("kind of PNG", "transparent colour");
        }
        int[] line = new int[raster.getWidth() * bands];
        int at = 0;
        for (int y = 0; y < raster.getHeight(); y++) {
            for (int sample : raster.getPixels(0, y, raster.getWidth(), 1, line)) {
                LittleEndian.put(target, at, sampleBytes, sample);
                at += sampleBytes;
            }
        }
    }

    /** A picture of 1 to 4 channels, in which every sample has one value. */
    public static byte[] filled(int height, int width, int channels, int sampleBytes, int value) {
        BufferedImage image = ImageTypeSpecifier.createInterleaved(
                        ColorSpace.getInstance(channels < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
                        IntStream.range(0, channels).toArray(),
                        sampleBytes == 1 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT,
                        /* hasAlpha= */ channels % 2 == 0,
                        /* isAlphaPremultiplied= */ false)
                .createBufferedImage(width, height);
        DataBuffer samples = image.getRaster().getDataBuffer();
        IntStream.range(0, samples.getSize()).forEach(i -> samples.setElem(i, value));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
