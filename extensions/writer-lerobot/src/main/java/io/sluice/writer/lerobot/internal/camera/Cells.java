package io.sluice.writer.lerobot.internal.camera;

import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the cells of a camera's column: bytes that encode a picture, or nested lists of its pixels. */
final class Cells {
    private static final Set<Integer> CHANNELS = Set.of(1, 3, 4);

    private Cells() {}

    static boolean areEncoded(Column cells) {
        Type type = cells.type();
        return type.kind() == Kind.BINARY
                || type.kind() == Kind.FIXED_BINARY
                || (type.kind().isList() && type.element().type().equals(Type.UINT8));
    }

    /** What one cell holds, in either form, without a copy. */
    static ByteBuffer contentOf(Column cells, int row) {
        if (cells instanceof BytesColumn bytes) {
            return ByteBuffer.wrap(bytes.data(), bytes.start(row), bytes.end(row) - bytes.start(row));
        }
        FixedColumn values = leafOf(cells, row, new ArrayList<>());
        return ByteBuffer.wrap(values.data(), values.start(0), (int) values.byteSize());
    }

    static byte[] bytesOf(Column cells, int row) {
        ByteBuffer content = contentOf(cells, row);
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        return bytes;
    }

    static Pixels pixelsOf(Column cells, int row) {
        List<Integer> shape = new ArrayList<>();
        FixedColumn samples = leafOf(cells, row, shape);
        Type type = samples.type();
        if (!type.kind().isInteger() && !type.kind().isFloat()) {
            throw noPicture(cells);
        }
        if (shape.size() == 2) {
            shape.add(1);
        }
        if (shape.size() == 3 && samples.size() > 0 && CHANNELS.contains(shape.get(2))) {
            Picture.Layout layout = new Picture.Layout(shape.get(1), shape.get(0), shape.get(2), type);
            return new Pixels(layout, samples.data(), samples.start(0));
        }
        if (shape.size() == 3 && samples.size() > 0 && CHANNELS.contains(shape.get(0))) {
            return interleave(samples, new Picture.Layout(shape.get(2), shape.get(1), shape.get(0), type));
        }
        throw new DataException(
                "its shape is " + shape + "; a picture is height x width, with 1, 3 or 4 channels last or first");
    }

    /** The values under one cell. This adds the length of each level of lists to a shape. */
    private static FixedColumn leafOf(Column cells, int row, List<Integer> shape) {
        Column level = cells.slice(row, row + 1);
        while (level instanceof ListColumn lists) {
            int length = lists.size() == 0 ? 0 : lists.end(0) - lists.start(0);
            for (int list = 1; lists.type().kind() != Kind.FIXED_LIST && list < lists.size(); list++) {
                if (lists.end(list) - lists.start(list) != length) {
                    throw new DataException("its rows or pixels differ in length, so it is no picture");
                }
            }
            shape.add(length);
            level = lists.elements().slice(lists.start(0), lists.start(lists.size()));
            if (level.nullCount() > 0) {
                throw new DataException("it holds a null, so it is no picture");
            }
        }
        if (level instanceof FixedColumn values) {
            return values;
        }
        throw noPicture(cells);
    }

    private static DataException noPicture(Column cells) {
        return new DataException(
                "it is " + cells.type() + "; a picture is nested lists of numbers, or an image's bytes");
    }

    private static Pixels interleave(FixedColumn planes, Picture.Layout layout) {
        int area = layout.width() * layout.height();
        int sampleBytes = layout.sample().byteWidth();
        int pixelBytes = layout.pixelBytes();
        byte[] source = planes.data();
        byte[] pixels = new byte[area * pixelBytes];
        for (int at = 0; at < pixelBytes; at++) {
            int from = planes.start(at / sampleBytes * area) + at % sampleBytes;
            for (int pixel = 0; pixel < area; pixel++) {
                pixels[pixel * pixelBytes + at] = source[from + pixel * sampleBytes];
            }
        }
        return new Pixels(layout, pixels, 0);
    }
}
