package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.support.array.ElementBytes;
import io.sluice.support.bytes.LittleEndian;

/** Numbers and opaque bytes. In the usual case the stored bytes are the column's, and nothing is copied. */
record AtomicDatatype(Type type, boolean isBigEndian, int lowestBit, int bits) implements Datatype {
    @Override
    public int size() {
        return type.byteWidth();
    }

    @Override
    public FixedColumn decode(Elements elements) {
        byte[] values = elements.packed(size());
        if (isBigEndian && size() > 1) {
            ElementBytes.swap(values, size(), elements.count());
        }
        if (type.kind().isInteger() && bits < size() * Byte.SIZE) {
            dropPadding(values, elements.count());
        }
        return new FixedColumn(type, elements.count(), null, values);
    }

    private void dropPadding(byte[] values, int count) {
        int unused = Long.SIZE - bits;
        for (int at = 0; at < count * size(); at += size()) {
            long high = LittleEndian.getLongPadded(values, at) << (unused - lowestBit);
            LittleEndian.put(values, at, size(), type.kind().isSigned() ? high >> unused : high >>> unused);
        }
    }
}
