package io.sluice.reader.hdf5.internal.file;

import com.google.common.collect.Lists;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Parses a datatype message. A type that has no column is parsed too, and fails only when it is used.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_dtmessage">Datatype Message</a>
 */
final class DatatypeMessage {
    private static final int IS_BIG_ENDIAN = 0x01;
    private static final int IS_SIGNED = 0x08;
    private static final int IS_VAX = 0x40;
    private static final int NORMALIZATION = 0x30;
    private static final int LEADING_ONE_IS_IMPLIED = 0x20;
    private static final int REGION_REFERENCE = 1;
    private static final int NEWEST_VERSION = 5;

    /** The size, exponent bits and mantissa bits of each float that needs no decoding. */
    private static final Map<List<Integer>, Type> FLOATS =
            Map.of(List.of(2, 5, 10), Type.FLOAT16, List.of(4, 8, 23), Type.FLOAT32, List.of(8, 11, 52), Type.FLOAT64);

    private static final Map<Integer, Type> SIGNED = Map.of(1, Type.INT8, 2, Type.INT16, 4, Type.INT32, 8, Type.INT64);
    private static final Map<Integer, Type> UNSIGNED =
            Map.of(1, Type.UINT8, 2, Type.UINT16, 4, Type.UINT32, 8, Type.UINT64);

    private final FileBytes file;

    DatatypeMessage(FileBytes file) {
        this.file = file;
    }

    Datatype parse(Structure message, int depth) {
        file.limits().checkDepth(depth);
        int first = message.u8();
        int version = first >> 4;
        int flags = (int) message.unsigned(3);
        int size = file.limits().checkCell(message.u32(), "an element");
        if (size == 0) {
            throw Damage.of("its elements have no size");
        }
        if (version > NEWEST_VERSION) {
            throw Damage.unsupported("datatype version " + version);
        }
        return switch (first & 0x0F) {
            case 0 -> integer(message, flags, size, (flags & IS_SIGNED) != 0);
            case 1 -> floating(message, flags, size);
            case 2 -> {
                message.skip(2);
                yield new Unsupported(size, "time");
            }
            case 3 -> new StringDatatype(size, flags & 0x0F);
            case 4 -> integer(message, flags, size, false);
            case 5 ->
                TimeDatatype.tagged(message.name(flags & 0xFF), size)
                        .orElseGet(() -> new AtomicDatatype(Type.fixedBinary(size), false, 0, 0));
            case 6 -> compound(message, version, flags & 0xFFFF, size, depth);
            case 7 ->
                (flags & 0x0F) <= REGION_REFERENCE
                        ? new ReferenceDatatype(file, size, (flags & 0x0F) == REGION_REFERENCE)
                        : new Unsupported(size, "reference of HDF5 1.12");
            case 8 -> labels(message, version, flags & 0xFFFF, parse(message, depth + 1));
            case 9 -> new VariableLengthDatatype(file, parse(message, depth + 1), (flags & 0x0F) == 1);
            case 10 -> array(message, version, depth);
            case 11 -> complex(parse(message, depth + 1), flags, size);
            default -> throw Damage.unsupported("datatype class " + (first & 0x0F));
        };
    }

    private static Datatype integer(Structure message, int flags, int size, boolean isSigned) {
        int lowestBit = message.u16();
        int bits = message.u16();
        Type type = (isSigned ? SIGNED : UNSIGNED).get(size);
        if (bits == 0 || lowestBit + bits > size * Byte.SIZE) {
            throw Damage.of("its integers have bits outside their bytes");
        }
        return type == null
                ? new Unsupported(size, "integer of " + size + " bytes")
                : new AtomicDatatype(type, (flags & IS_BIG_ENDIAN) != 0, lowestBit, bits);
    }

    private static Datatype floating(Structure message, int flags, int size) {
        FloatDatatype.BitField exponent =
                new FloatDatatype.BitField(message.skip(4).u8(), message.u8());
        FloatDatatype.BitField mantissa = new FloatDatatype.BitField(message.u8(), message.u8());
        FloatDatatype layout = new FloatDatatype(
                size, (flags & IS_BIG_ENDIAN) != 0, flags >> 8 & 0xFF, exponent, mantissa, message.u32());
        if ((flags & IS_VAX) != 0 || (flags & NORMALIZATION) != LEADING_ONE_IS_IMPLIED || !layout.isReadable()) {
            return new Unsupported(size, "float of " + size + " bytes with a " + mantissa.bits() + "-bit mantissa");
        }
        Type type = FLOATS.get(List.of(size, exponent.bits(), mantissa.bits()));
        boolean isIeee = layout.bias() == exponent.mask() / 2 && mantissa.at() == 0 && exponent.at() == mantissa.bits();
        return type != null && isIeee ? new AtomicDatatype(type, layout.isBigEndian(), 0, size * Byte.SIZE) : layout;
    }

    private Datatype compound(Structure message, int version, int count, int size, int depth) {
        List<CompoundDatatype.Member> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = message.terminatedName(version < 3 ? 8 : 1);
            long offset = message.unsigned(version < 3 ? Integer.BYTES : BTreeV2.bytesFor(size));
            List<Integer> shape = version == 1 ? oldMemberShape(message.take(28)) : List.of();
            Datatype datatype = arrayOf(parse(message, depth + 1), shape);
            if (offset + datatype.size() > size) {
                throw Damage.of("the member " + Messages.quote(name) + " lies outside its record");
            }
            members.add(new CompoundDatatype.Member(name, (int) offset, datatype));
        }
        return new CompoundDatatype(size, members);
    }

    private static List<Integer> oldMemberShape(Structure fields) {
        int rank = fields.u8();
        return shape(fields.skip(11), rank);
    }

    private static List<Integer> shape(Structure lengths, int rank) {
        return Stream.generate(() -> Math.toIntExact(lengths.u32())).limit(rank).toList();
    }

    private Datatype array(Structure message, int version, int depth) {
        int rank = message.u8();
        List<Integer> shape = shape(message.skip(version < 3 ? 3 : 0), rank);
        message.skip(version < 3 ? (long) rank * Integer.BYTES : 0);
        return arrayOf(parse(message, depth + 1), shape);
    }

    private static Datatype arrayOf(Datatype element, List<Integer> shape) {
        Datatype array = element;
        for (int length : Lists.reverse(shape)) {
            array = new ArrayDatatype(array, length);
        }
        return array;
    }

    private static Datatype labels(Structure message, int version, int count, Datatype codes) {
        List<String> names = Stream.generate(() -> message.terminatedName(version < 3 ? 8 : 1))
                .limit(count)
                .toList();
        Elements values = new Elements(message.bytes((long) count * codes.size()), 0, codes.size(), count);
        return codes instanceof AtomicDatatype integers
                ? new EnumerationDatatype(integers, names, integers.decode(values))
                : codes;
    }

    /** The same struct as h5py's older spelling of a complex number gives. */
    private static Datatype complex(Datatype part, int flags, int size) {
        boolean isRectangular = flags == 1 && size == 2 * part.size();
        return isRectangular
                ? new CompoundDatatype(
                        size,
                        List.of(
                                new CompoundDatatype.Member("r", 0, part),
                                new CompoundDatatype.Member("i", part.size(), part)))
                : new Unsupported(size, "complex number in polar form");
    }

    private record Unsupported(int size, String name) implements Datatype {
        @Override
        public Type type() {
            throw refusal();
        }

        @Override
        public String describe() {
            return name;
        }

        @Override
        public Column decode(Elements elements) {
            throw refusal();
        }

        private DataException refusal() {
            return Damage.unsupported("the datatype '" + name + "'");
        }
    }
}
