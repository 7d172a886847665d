package io.sluice.reader.hdf5.internal.file;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A version 2 B-tree, which indexes links, attributes, large heap objects and chunks.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_infra_btrees_v2">Version 2 B-trees</a>
 */
final class BTreeV2 {
    private static final int NODE_PREFIX = 6;

    /** A node's place, and how many records it holds itself. */
    private record Pointer(long address, int records, int depth) {}

    private final FileBytes file;
    private final int recordSize;
    private final int countSize;
    private final int[] pointerSizeByDepth;
    private final Pointer root;

    BTreeV2(FileBytes file, long address) {
        this.file = file;
        Structure header = file.checked(address, 18 + file.addressBytes() + file.lengthBytes());
        long room = header.expect("BTHD").skip(2).u32() - NODE_PREFIX - Structure.CHECKSUM_BYTES;
        recordSize = header.u16();
        int depth = header.u16();
        root = new Pointer(header.skip(2).address(), header.u16(), depth);

        // A pointer's counts are as wide as the fullest subtree needs.
        long mostBelow = room / recordSize;
        countSize = bytesFor(mostBelow);
        pointerSizeByDepth = new int[depth + 1];
        for (int level = 1; level <= depth; level++) {
            int pointerSize = file.addressBytes() + countSize + (level > 1 ? bytesFor(mostBelow) : 0);
            long most = (room - pointerSize) / (recordSize + pointerSize);
            mostBelow = (most + 1) * mostBelow + most;
            pointerSizeByDepth[level] = pointerSize;
        }
    }

    static int bytesFor(long value) {
        return (Long.SIZE - 1 - Long.numberOfLeadingZeros(value)) / Byte.SIZE + 1;
    }

    int recordSize() {
        return recordSize;
    }

    /** Every record, in no particular order. */
    List<Structure> records() {
        List<Structure> records = new ArrayList<>();
        if (root.address() != Structure.UNDEFINED) {
            collect(root, records);
        }
        return records;
    }

    private void collect(Pointer pointer, List<Structure> records) {
        Structure node = load(pointer);
        for (int i = 0; i < pointer.records(); i++) {
            records.add(recordOf(node, i));
        }
        for (int i = 0; pointer.depth() > 0 && i <= pointer.records(); i++) {
            collect(childOf(pointer, node, i), records);
        }
    }

    /** Finds a record, given a function that is negative for those before it and positive for those after. */
    @Nullable
    Structure find(ToIntFunction<Structure> order) {
        Pointer pointer = root;
        while (pointer.address() != Structure.UNDEFINED) {
            Structure node = load(pointer);
            int low = 0;
            int high = pointer.records();
            while (low < high) {
                int middle = (low + high) >>> 1;
                int side = order.applyAsInt(recordOf(node, middle));
                if (side == 0) {
                    return recordOf(node, middle);
                } else if (side < 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            if (pointer.depth() == 0) {
                break;
            }
            pointer = childOf(pointer, node, low);
        }
        return null;
    }

    private Structure load(Pointer pointer) {
        long pointers = (pointer.records() + 1L) * pointerSizeByDepth[pointer.depth()];
        return file.checked(pointer.address(), NODE_PREFIX + (long) pointer.records() * recordSize + pointers)
                .expect(pointer.depth() == 0 ? "BTLF" : "BTIN");
    }

    private Structure recordOf(Structure node, int index) {
        return node.fresh().skip(NODE_PREFIX + (long) index * recordSize).take(recordSize);
    }

    private Pointer childOf(Pointer parent, Structure node, int index) {
        Structure child = node.fresh()
                .skip(NODE_PREFIX + (long) parent.records() * recordSize)
                .skip((long) index * pointerSizeByDepth[parent.depth()]);
        return new Pointer(child.address(), (int) child.unsigned(countSize), parent.depth() - 1);
    }
}
