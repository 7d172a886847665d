package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import shaded.sluice.parquet.format.CompressionCodec;

/** A page that is too large to hold, decompressed as it is consumed. */
final class StreamedPage implements AutoCloseable {
    private static final int STRIDE_BYTES = 256 << 10;

    private final InputStream in;
    private final CompressionCodec codec;
    private final Limits limits;
    private final int size;
    private int remaining;

    /** The next of the remaining bytes, as far as they have been decompressed. */
    private PageBuffer window = new PageBuffer(Pages.NO_BYTES, 0, 0);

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
        for (int left = count, taken; left > 0; left -= taken) {
            taken = width == 0 ? fitting(left, Long.MAX_VALUE) : Math.min(left, Math.max(1, STRIDE_BYTES / width));
            borrower.accept(take(width == 0 ? lengthOfValues(taken) : taken * width), taken);
        }
    }

    /** How many of the next values, each after its length, are at hand and take no more than some room; at least one. */
    int fitting(int most, long room) {
        if (remaining < Integer.BYTES) {
            return 1;
        }
        fill(Integer.BYTES);
        fill(Integer.BYTES + (long) lengthAt(window.position));
        long end = window.position + Math.min(room, window.remaining());
        int count = 0;
        for (long at = window.position; count < most && at <= end - Integer.BYTES; count++) {
            at += Integer.BYTES + (long) lengthAt((int) at);
            if (at > end) {
                break;
            }
        }
        return Math.max(1, count);
    }

    private int lengthAt(int position) {
        int length = LittleEndian.getInt(window.data, position);
        if (length < 0) {
            throw endsTooSoon();
        }
        return length;
    }

    private int lengthOfValues(int count) {
        fill(Integer.BYTES);
        int at = window.position;
        for (int left = count; left > 0; left--) {
            at += Integer.BYTES + lengthAt(at);
        }
        return at - window.position;
    }

    /** One kind of levels of a version 1 page, with their length, in an array of their own. */
    PageBuffer takeLevels() {
        fill(Integer.BYTES);
        return takeBytes(Integer.BYTES + (long) lengthAt(window.position));
    }

    /** Bytes in an array of their own. */
    PageBuffer takeBytes(long length) {
        PageBuffer bytes = take(length);
        return new PageBuffer(
                Arrays.copyOfRange(bytes.data, bytes.position, bytes.end + Pages.PADDING), 0, bytes.remaining());
    }

    void appendTo(ByteSink target, int length) {
        for (int left = length; left > 0; left -= STRIDE_BYTES) {
            PageBuffer part = take(Math.min(left, STRIDE_BYTES));
            target.put(part.data, part.position, part.remaining());
        }
    }

    /** The next bytes, valid until more are taken. */
    private PageBuffer take(long length) {
        fill(length);
        int start = window.take(length);
        remaining -= (int) length;
        return new PageBuffer(window.data, start, window.position);
    }

    /** Makes the window hold at least so many bytes. */
    private void fill(long length) {
        if (length < 0 || length > remaining) {
            throw endsTooSoon();
        }
        int kept = window.remaining();
        if (length <= kept) {
            return;
        }
        int wanted = Math.min(remaining, Math.max(STRIDE_BYTES, limits.checkCell(length, "a cell")));
        byte[] buffer = window.data.length - Pages.PADDING >= wanted ? window.data : new byte[wanted + Pages.PADDING];
        System.arraycopy(window.data, window.position, buffer, 0, kept);
        window = new PageBuffer(buffer, 0, wanted);
        boolean isExact;
        try {
            isExact = in.readNBytes(buffer, kept, wanted - kept) == wanted - kept
                    && (wanted < remaining || in.read() < 0);
        } catch (UncheckedIOException | DataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Decompression.failed(codec, e);
        }
        if (!isExact) {
            throw Decompression.wrongSize(codec, size);
        }
    }

    private static DataException endsTooSoon() {
        return Footer.corrupt("a page ends before its values do");
    }

    /** Passes over what is left, since a codec checks its output only at the end. */
    void finish() {
        while (remaining > 0) {
            take(Math.min(remaining, STRIDE_BYTES));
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
