package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.format.CompressionCodec;

/** A page that is too large to hold, decompressed as it is consumed. */
final class StreamedPage implements AutoCloseable {
    private static final int STRIDE_BYTES = 256 << 10;

    private final InputStream in;
    private final CompressionCodec codec;
    private final Limits limits;
    private final int size;
    private int remaining;
    private byte[] buffer = new byte[0];

    StreamedPage(InputStream in, CompressionCodec codec, int size, Limits limits) {
        this.in = in;
        this.codec = codec;
        this.size = size;
        this.limits = limits;
        remaining = size;
    }

    int remaining() {
        return remaining;
    }

    /**
     * Lends the next plain values, a few at a time, each time with their count.
     *
     * @param width that of each value, or 0 if each starts with its length
     */
    void takeValues(int width, int count, ObjIntConsumer<PageBuffer> borrower) {
        int stride = width == 0 ? 1 : Math.max(1, STRIDE_BYTES / width);
        for (int left = count; left > 0; left -= stride) {
            int taken = Math.min(left, stride);
            borrower.accept(width == 0 ? takeWithLength() : take(0, taken * width), taken);
        }
    }

    /** A length and as many bytes, valid until more is taken. */
    private PageBuffer takeWithLength() {
        int length = take(0, Integer.BYTES).takeInt();
        PageBuffer value = take(Integer.BYTES, length);
        LittleEndian.putInt(value.data, 0, length);
        return value;
    }

    /** One kind of levels of a version 1 page, with their length, in an array of their own. */
    PageBuffer takeLevels() {
        PageBuffer levels = takeWithLength();
        buffer = new byte[0];
        return levels;
    }

    /** Bytes in an array of their own. */
    PageBuffer takeBytes(int length) {
        PageBuffer bytes = take(0, length);
        buffer = new byte[0];
        return bytes;
    }

    void appendTo(ByteSink target, int length) {
        for (int left = length; left > 0; left -= STRIDE_BYTES) {
            PageBuffer part = take(0, Math.min(left, STRIDE_BYTES));
            target.put(part.data, 0, part.end);
        }
    }

    private PageBuffer take(int at, int length) {
        if (length < 0 || length > remaining) {
            throw Footer.corrupt("a page ends before its values do");
        }
        if (buffer.length - Pages.PADDING - at < length) {
            buffer = new byte[at + limits.checkCell(length, "a cell") + Pages.PADDING];
        }
        remaining -= length;
        boolean isExact;
        try {
            isExact = in.readNBytes(buffer, at, length) == length && (remaining > 0 || in.read() < 0);
        } catch (UncheckedIOException | DataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Decompression.failed(codec, e);
        }
        if (!isExact) {
            throw Decompression.wrongSize(codec, size);
        }
        return new PageBuffer(buffer, 0, at + length);
    }

    /** Passes over what is left, since a codec checks its output only at the end. */
    void finish() {
        while (remaining > 0) {
            take(0, Math.min(remaining, STRIDE_BYTES));
        }
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException e) {
            // Only a codec's memory was to be freed.
        }
    }
}
