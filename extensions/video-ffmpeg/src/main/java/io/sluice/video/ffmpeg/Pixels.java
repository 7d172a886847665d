package io.sluice.video.ffmpeg;

import io.sluice.Experimental;
import io.sluice.data.FixedColumn;
import java.util.Objects;

/** A picture on the heap: rows of little-endian samples that lie end to end from an offset. Nothing is copied. */
@Experimental
public final class Pixels implements Picture {
    private final Layout layout;
    private final byte[] bytes;
    private final int offset;

    public Pixels(Layout layout, byte[] bytes, int offset) {
        Objects.checkFromIndexSize(offset, (long) layout.width() * layout.height() * layout.pixelBytes(), bytes.length);
        this.layout = layout;
        this.bytes = bytes;
        this.offset = offset;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    /** The backing array, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    /** All samples, row by row and pixel by pixel. */
    public FixedColumn samples() {
        return new FixedColumn(
                layout.sample(), layout.width() * layout.height() * layout.channels(), null, bytes, offset);
    }

    @Override
    public Pixels pixels(int step) {
        if (step == 1) {
            return this;
        }
        int width = (layout.width() + step - 1) / step;
        int height = (layout.height() + step - 1) / step;
        int pixelBytes = layout.pixelBytes();
        byte[] picked = new byte[width * height * pixelBytes];
        for (int y = 0, to = 0; y < height; y++) {
            int row = offset + y * step * layout.width() * pixelBytes;
            for (int x = 0; x < width; x++) {
                for (int at = 0; at < pixelBytes; at++) {
                    picked[to++] = bytes[row + x * step * pixelBytes + at];
                }
            }
        }
        return new Pixels(new Layout(width, height, layout.channels(), layout.sample()), picked, 0);
    }
}
