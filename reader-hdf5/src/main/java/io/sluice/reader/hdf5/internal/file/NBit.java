package io.sluice.reader.hdf5.internal.file;

import io.sluice.support.bytes.LittleEndian;
import java.util.ArrayList;
import java.util.List;

/**
 * The N-bit filter, which stores only the significant bits of each number. Its client data spell out the datatype.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_h5_d__u_g.html#subsubsec_dataset_filters_nbit">Using the N-bit Filter</a>
 */
final class NBit {
    static final int ID = 5;

    // Places in the filter's client data.
    private static final int IS_UNPACKED = 1;
    private static final int COUNT = 2;
    private static final int DATATYPE = 3;

    // Classes of datatype.
    private static final int ATOMIC = 1;
    private static final int ARRAY = 2;
    private static final int COMPOUND = 3;
    private static final int OTHER = 4;

    /** Unpacks one value of a datatype into its place. */
    private interface Unpacker {
        void unpack(BitReader source, byte[] target, int at);
    }

    private record Part(int size, Unpacker unpacker) {}

    private final int[] data;
    private int next = DATATYPE;

    private NBit(int[] data) {
        this.data = data;
    }

    static byte[] decode(int[] data, byte[] source, int room) {
        if (data[IS_UNPACKED] != 0) {
            return source;
        }
        Part element = new NBit(data).parse(room);
        if (data[COUNT] < 0 || (long) data[COUNT] * element.size() > room) {
            throw Damage.of("a chunk claims " + data[COUNT] + " values of " + element.size() + " bytes");
        }
        byte[] values = new byte[data[COUNT] * element.size()];
        repeated(element, values.length).unpack(new BitReader(source, 0), values, 0);
        return values;
    }

    private Part parse(int room) {
        int kind = data[next++];
        int size = data[next++];
        check(size > 0 && size <= room);
        Unpacker unpacker = switch (kind) {
            case ATOMIC -> number(size);
            case ARRAY -> repeated(parse(size), size);
            case COMPOUND -> members(size);
            case OTHER -> repeated(new Part(1, (source, target, at) -> target[at] = (byte) source.read(8)), size);
            default -> throw Damage.unsupported("the N-bit class " + kind);
        };
        return new Part(size, unpacker);
    }

    private Unpacker number(int size) {
        boolean isBigEndian = data[next++] != 0;
        int bits = data[next++];
        int lowestBit = data[next++];
        check(size <= Long.BYTES && bits > 0 && lowestBit >= 0 && bits <= size * Byte.SIZE - lowestBit);
        return (source, target, at) -> {
            long value = source.read(bits) << lowestBit;
            LittleEndian.put(
                    target,
                    at,
                    size,
                    isBigEndian ? Long.reverseBytes(value) >>> (Long.SIZE - Byte.SIZE * size) : value);
        };
    }

    private static Unpacker repeated(Part element, int size) {
        return (source, target, at) -> {
            for (int done = 0; done + element.size() <= size; done += element.size()) {
                element.unpacker().unpack(source, target, at + done);
            }
        };
    }

    private Unpacker members(int size) {
        List<Unpacker> members = new ArrayList<>();
        for (int left = data[next++]; left > 0; left--) {
            int offset = data[next++];
            check(offset >= 0);
            Unpacker member = parse(size - offset).unpacker();
            members.add((source, target, at) -> member.unpack(source, target, at + offset));
        }
        return (source, target, at) -> members.forEach(member -> member.unpack(source, target, at));
    }

    private static void check(boolean fits) {
        if (!fits) {
            throw Damage.of("the N-bit filter does not fit its datatype");
        }
    }
}
