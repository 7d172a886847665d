package io.sluice.reader.hdf5.internal.file;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Finds an object's attributes, in its header or in a heap.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_attribute">Attribute Message</a>
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_attrinfo">Attribute Info Message</a>
 */
final class Attributes {
    private static final int HAS_SHARED_TYPE = 0x01;
    private static final int HAS_SHARED_SPACE = 0x02;
    private static final int HEAP_ID_BYTES = 8;

    private Attributes() {}

    /** Each attribute by name. It is parsed only when it is asked for. */
    static Map<String, Supplier<Dataset>> of(FileBytes file, ObjectHeader header) {
        Map<String, Supplier<Dataset>> attributes = new TreeMap<>();
        List<Structure> messages = new ArrayList<>(header.all(ObjectHeader.ATTRIBUTE));
        header.find(ObjectHeader.ATTRIBUTE_INFO).ifPresent(info -> addIndexed(file, info, messages));
        messages.forEach(message -> add(file, message, attributes));
        return attributes;
    }

    private static void addIndexed(FileBytes file, Structure info, List<Structure> messages) {
        boolean tracksOrder = (info.skip(1).u8() & 1) != 0;
        long heapAddress = info.skip(tracksOrder ? Short.BYTES : 0).address();
        if (heapAddress == Structure.UNDEFINED) {
            return;
        }
        FractalHeap heap = new FractalHeap(file, heapAddress);
        for (Structure entry : new BTreeV2(file, info.address()).records()) {
            Structure id = entry.take(HEAP_ID_BYTES);
            if ((entry.u8() & ObjectHeader.IS_SHARED) != 0) {
                throw ObjectHeader.sharedTable();
            }
            messages.add(heap.object(id));
        }
    }

    private static void add(FileBytes file, Structure message, Map<String, Supplier<Dataset>> attributes) {
        int version = message.u8();
        int flags = message.u8();
        int alignment = version == 1 ? 8 : 1;
        int nameSize = message.u16();
        int typeSize = message.u16();
        int spaceSize = message.u16();
        String name = message.skip(version >= 3 ? 1 : 0)
                .take(Structure.padded(nameSize, alignment))
                .name(nameSize);
        Structure type = message.take(Structure.padded(typeSize, alignment));
        Structure space = message.take(Structure.padded(spaceSize, alignment));
        Structure values = message.take(message.remaining());
        attributes.put(
                name,
                () -> Dataset.of(
                        file,
                        (flags & HAS_SHARED_SPACE) != 0
                                ? ObjectHeader.shared(file, space.fresh(), ObjectHeader.DATASPACE)
                                : space.fresh(),
                        (flags & HAS_SHARED_TYPE) != 0
                                ? ObjectHeader.shared(file, type.fresh(), ObjectHeader.DATATYPE)
                                : type.fresh(),
                        dataset -> DataLayout.compact(values)));
    }
}
