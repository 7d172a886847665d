package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Utf8;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes strings and binary values. */
final class BinaryArrays {
    /** A view holds a value of up to so many bytes itself. */
    private static final int INLINE_BYTES = 12;

    private static final int LEAST_WASTE = 64 << 10;

    private BinaryArrays() {}

    static Column withOffsets(ArrayDecoder decoder, StoredField field, long from, int count, @Nullable Bits validity)
            throws IOException {
        Offsets offsets = Offsets.read(decoder, field, from, count);
        BodyBuffer buffer = decoder.body().buffer(field, 2);
        long length = offsets.last - offsets.first;
        if (length > 0 && offsets.last > buffer.size()) {
            throw IpcInput.corrupt("its values lie outside their buffer");
        }
        decoder.budget().spend(length, 1);
        BodyBuffer.Span data = buffer.values(length == 0 ? 0 : offsets.first, length, 1);
        int[] starts = offsets.rebased;
        if (data.start > 0) {
            for (int row = 0; row <= count; row++) {
                starts[row] += data.start;
            }
        }
        return checked(new FlatBytesColumn(field.type(), count, validity, starts, data.bytes));
    }

    /** A view is a length and then the value, or for a longer one a prefix, the number of a buffer and a place in it. */
    static Column withViews(ArrayDecoder decoder, StoredField field, long from, int count, @Nullable Bits validity)
            throws IOException {
        BodyBuffer.Span views = decoder.values(field, 1, from, count);
        ViewData sources = new ViewData(decoder.body(), field);
        int[] offsets = new int[count + 1];
        long total = 0;
        for (int row = 0; row < count; row++) {
            int view = views.start + row * StoredType.VIEW_BYTES;
            int length = validity == null || validity.get(row) ? LittleEndian.getInt(views.bytes, view) : 0;
            if (length < 0 || length > INLINE_BYTES) {
                sources.expect(
                        LittleEndian.getInt(views.bytes, view + 8),
                        LittleEndian.getInt(views.bytes, view + 12),
                        length);
            }
            total += length;
            offsets[row + 1] = (int) total;
        }
        decoder.budget().spend(total, 1);
        // The slack lets a short value be moved as two words.
        byte[] data = new byte[(int) total + INLINE_BYTES];
        for (int row = 0; row < count; row++) {
            int view = views.start + row * StoredType.VIEW_BYTES;
            int at = offsets[row];
            int length = offsets[row + 1] - at;
            if (length <= INLINE_BYTES) {
                LittleEndian.putLong(data, at, LittleEndian.getLong(views.bytes, view + 4));
                LittleEndian.putInt(data, at + 8, LittleEndian.getInt(views.bytes, view + 12));
            } else {
                int buffer = LittleEndian.getInt(views.bytes, view + 8);
                sources.copy(buffer, LittleEndian.getInt(views.bytes, view + 12), data, at, length);
                if (LittleEndian.getInt(data, at) != LittleEndian.getInt(views.bytes, view + 4)) {
                    throw IpcInput.corrupt("a value does not start as its view says");
                }
            }
        }
        return checked(new FlatBytesColumn(field.type(), count, validity, offsets, data));
    }

    /** The buffers of data behind some views. Of each, only the part that they point to is read. */
    private static final class ViewData {
        private final BodyBuffer[] buffers;
        private final BodyBuffer.@Nullable Span[] parts;
        private final long[] starts;
        private final long[] ends;
        private final long[] needed;

        ViewData(BatchBody body, StoredField field) {
            buffers = new BodyBuffer[body.header().bufferCount(field) - Layout.VIEW.buffers];
            Arrays.setAll(buffers, number -> body.buffer(field, Layout.VIEW.buffers + number));
            parts = new BodyBuffer.@Nullable Span[buffers.length];
            starts = new long[buffers.length];
            Arrays.fill(starts, Long.MAX_VALUE);
            ends = new long[buffers.length];
            needed = new long[buffers.length];
        }

        void expect(int buffer, long start, int length) {
            if ((buffer | start | length) < 0 || buffer >= buffers.length || start + length > buffers[buffer].size()) {
                throw IpcInput.corrupt("a view points outside its buffers");
            }
            starts[buffer] = Math.min(starts[buffer], start);
            ends[buffer] = Math.max(ends[buffer], start + length);
            needed[buffer] += length;
        }

        void copy(int buffer, int start, byte[] target, int at, int length) throws IOException {
            BodyBuffer.Span part = parts[buffer];
            if (part == null) {
                long size = ends[buffer] - starts[buffer];
                boolean isScattered = size > Math.min(ByteSink.MAX_SIZE, 4 * needed[buffer] + LEAST_WASTE);
                if (isScattered) {
                    BodyBuffer.Span value = buffers[buffer].fetch(start, length);
                    System.arraycopy(value.bytes, value.start, target, at, length);
                    return;
                }
                part = buffers[buffer].fetch(starts[buffer], (int) size);
                parts[buffer] = part;
            }
            System.arraycopy(part.bytes, part.start + (int) (start - starts[buffer]), target, at, length);
        }
    }

    private static Column checked(FlatBytesColumn column) {
        if (column.type().kind() == Kind.BINARY || isText(column)) {
            return column;
        }
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row) && Utf8.firstInvalid(column.data(), column.start(row), column.end(row)) >= 0) {
                throw new DataException("a string is not valid UTF-8; the file is corrupt, or should say binary");
            }
        }
        return column;
    }

    /** Whether all its bytes are UTF-8, and no value starts inside a character. */
    private static boolean isText(FlatBytesColumn column) {
        byte[] data = column.data();
        int end = column.start(column.size());
        int firstWide = Utf8.firstNonAscii(data, column.start(0), end);
        if (firstWide == end) {
            return true;
        }
        for (int row = 0; row < column.size() && column.start(row) < end; row++) {
            if (Utf8.isContinuation(data[column.start(row)])) {
                return false;
            }
        }
        return Utf8.firstInvalid(data, firstWide, end) < 0;
    }
}
