package io.sluice.reader.hdf5.internal.file;

import java.util.HashMap;
import java.util.Map;

/**
 * One collection of values of variable length. jhdf's reader of these fails unless lengths take eight bytes.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_infra_globalheap">Global Heap</a>
 */
final class GlobalHeap {
    private static final int ALIGNMENT = 8;
    private static final int FREE_SPACE = 0;

    private final Map<Integer, Structure> objects = new HashMap<>();

    GlobalHeap(FileBytes file, long address) {
        // The collection and each object in it start with eight bytes and a length, padded.
        int headerBytes = Structure.padded(8 + file.lengthBytes(), ALIGNMENT);
        long size = file.at(address, headerBytes).expect("GCOL").skip(4).length();
        Structure rest = file.at(address, size).skip(headerBytes);
        while (rest.remaining() >= headerBytes) {
            Structure header = rest.take(headerBytes);
            int index = header.u16();
            if (index == FREE_SPACE) {
                break;
            }
            Structure object = rest.take(header.skip(6).length());
            objects.put(index, object);
            rest.skip(Math.min(rest.remaining(), Math.floorMod(-object.remaining(), ALIGNMENT)));
        }
    }

    Structure object(int index) {
        Structure object = objects.get(index);
        if (object == null) {
            throw Damage.of("a value of variable length is missing from its heap");
        }
        return object.fresh();
    }

    /** Copies the first bytes of an object. */
    void copy(int index, byte[] target, int offset, int length) {
        object(index).buffer().get(0, target, offset, length);
    }
}
