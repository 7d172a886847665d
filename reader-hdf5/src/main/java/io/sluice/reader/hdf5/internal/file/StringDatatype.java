package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Column;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Utf8;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Strings that are padded to one size. */
record StringDatatype(int size, int padding) implements Datatype {
    private static final int ENDS_AT_ZERO = 0;
    private static final int PADDED_WITH_SPACES = 2;

    @Override
    public Type type() {
        return Type.STRING;
    }

    @Override
    public boolean holdsText() {
        return true;
    }

    @Override
    public Column decode(Elements elements) {
        int[] offsets = new int[elements.count() + 1];
        ByteSink text = new ByteSink(0);
        for (int i = 0; i < elements.count(); i++) {
            text.put(elements.bytes(), elements.start(i), lengthAt(elements.bytes(), elements.start(i)));
            offsets[i + 1] = text.size();
        }
        return textOrBinary(offsets, text.array());
    }

    /** Pads strings, of which none is longer than the size. */
    byte[] encode(FlatBytesColumn strings) {
        byte[] padded = new byte[Math.multiplyExact(strings.size(), size)];
        Arrays.fill(padded, padding == PADDED_WITH_SPACES ? (byte) ' ' : 0);
        for (int i = 0; i < strings.size(); i++) {
            System.arraycopy(strings.data(), strings.start(i), padded, i * size, strings.end(i) - strings.start(i));
        }
        return padded;
    }

    private int lengthAt(byte[] bytes, int start) {
        int length = 0;
        if (padding == ENDS_AT_ZERO) {
            while (length < size && bytes[start + length] != 0) {
                length++;
            }
            return length;
        }
        byte pad = padding == PADDED_WITH_SPACES ? (byte) ' ' : 0;
        length = size;
        while (length > 0 && bytes[start + length - 1] == pad) {
            length--;
        }
        return length;
    }

    static Column textOrBinary(int[] offsets, byte[] bytes) {
        int count = offsets.length - 1;
        boolean isText =
                IntStream.range(0, count).allMatch(i -> Utf8.firstInvalid(bytes, offsets[i], offsets[i + 1]) < 0);
        return new FlatBytesColumn(isText ? Type.STRING : Type.BINARY, count, null, offsets, bytes);
    }
}
