package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.data.Column;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.LittleEndian;

/**
 * Strings and lists of any length. Each element is a count and a pointer into a global heap.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_dataobject_storage">Data Object Data Storage</a>
 */
record VariableLengthDatatype(FileBytes file, Datatype element, boolean isText) implements Datatype {
    @Override
    public int size() {
        return 2 * Integer.BYTES + file.addressBytes();
    }

    @Override
    public Type type() {
        return isText ? Type.STRING : Type.list(element.type());
    }

    @Override
    public boolean holdsText() {
        return isText || element.holdsText();
    }

    @Override
    public boolean isVariable() {
        return true;
    }

    @Override
    public long variableBytes(Elements elements) {
        long count = 0;
        for (int i = 0; i < elements.count(); i++) {
            count += Integer.toUnsignedLong(LittleEndian.getInt(elements.bytes(), elements.start(i)));
        }
        return LongMath.saturatedMultiply(count, element.size());
    }

    @Override
    public Column decode(Elements elements) {
        byte[] values = new byte[file.limits().checkCell(variableBytes(elements), "a slice")];
        int[] offsets = new int[elements.count() + 1];
        Structure pointers = file.wrap(elements.packed(size()));
        int width = element.size();
        long heapAddress = Structure.UNDEFINED;
        GlobalHeap heap = null;
        for (int i = 0; i < elements.count(); i++) {
            int count = (int) pointers.u32();
            long address = pointers.address();
            int index = (int) pointers.u32();
            offsets[i + 1] = offsets[i] + count;
            if (count == 0) {
                continue;
            }
            if (heap == null || address != heapAddress) {
                heap = new GlobalHeap(file, address);
                heapAddress = address;
            }
            heap.copy(index, values, offsets[i] * width, count * width);
        }
        if (isText) {
            return StringDatatype.textOrBinary(offsets, values);
        }
        Column items = element.decode(new Elements(values, 0, width, offsets[elements.count()]));
        return ListColumn.of(Type.list(items.type()), elements.count(), null, offsets, items);
    }
}
