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
    /** In a pointer that was adopted, the bits from this one up are one more than the number of its file. */
    private static final int FILE_SHIFT = 44;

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

    /** Makes the pointers of another file's elements usable here, as a virtual dataset needs. */
    byte[] adopt(VariableLengthDatatype source, Elements elements) {
        if (file.addressBytes() != Long.BYTES || source.file.addressBytes() != Long.BYTES) {
            throw Damage.unsupported("a virtual dataset of variable length in files with short addresses");
        }
        for (int i = 0; i < elements.count(); i++) {
            int at = elements.start(i) + Integer.BYTES;
            long address = LittleEndian.getLong(elements.bytes(), at);
            if (address >>> FILE_SHIFT == 0) {
                LittleEndian.putLong(elements.bytes(), at, address | (source.file.number() + 1L) << FILE_SHIFT);
            }
        }
        return elements.bytes();
    }

    private GlobalHeap heapAt(long address) {
        int number = (int) (address >>> FILE_SHIFT) - 1;
        return new GlobalHeap(number < 0 ? file : file.linked().numbered(number), address & ((1L << FILE_SHIFT) - 1));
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
                heap = heapAt(address);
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
