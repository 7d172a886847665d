package io.sluice.reader.hdf5.internal.file;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.array.ElementBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Turns the stored elements of a virtual dataset's source into those of the virtual dataset. */
final class Conversion {
    private Conversion() {}

    static Function<Elements, byte[]> between(Datatype source, Datatype target) {
        if (source.equals(target)) {
            return Elements::bytes;
        }
        if (source instanceof VariableLengthDatatype from
                && target instanceof VariableLengthDatatype to
                && from.isText() == to.isText()
                && from.element().equals(to.element())) {
            return elements -> to.adopt(from, elements);
        }
        if (source instanceof StringDatatype && target instanceof StringDatatype to && source.size() <= to.size()) {
            return elements -> to.encode((FlatBytesColumn) source.decode(elements));
        }
        if (source instanceof CompoundDatatype from && target instanceof CompoundDatatype to) {
            return records(from, to);
        }
        if (target instanceof AtomicDatatype to
                && to.bits() == to.size() * Byte.SIZE
                && source.type().kind().isNumber()) {
            return elements -> numbers((FixedColumn) source.decode(elements), to);
        }
        throw Damage.unsupported("a source of " + source.describe() + " for a virtual dataset of " + target.describe());
    }

    private static Function<Elements, byte[]> records(CompoundDatatype source, CompoundDatatype target) {
        List<BiConsumer<Elements, byte[]>> copies = new ArrayList<>();
        for (CompoundDatatype.Member to : target.members()) {
            CompoundDatatype.Member from = source.members().stream()
                    .filter(member -> member.name().equals(to.name()))
                    .findFirst()
                    .orElseThrow(() -> new DataException("it lacks the member " + Messages.quote(to.name())));
            Function<Elements, byte[]> conversion = between(from.datatype(), to.datatype());
            int fromSize = from.datatype().size();
            int size = to.datatype().size();
            copies.add((elements, records) -> {
                byte[] stored = elements.member(from.offset()).packed(fromSize);
                byte[] values = conversion.apply(new Elements(stored, 0, fromSize, elements.count()));
                for (int i = 0; i < elements.count(); i++) {
                    System.arraycopy(values, i * size, records, i * target.size() + to.offset(), size);
                }
            });
        }
        return elements -> {
            byte[] records = new byte[Math.multiplyExact(elements.count(), target.size())];
            copies.forEach(copy -> copy.accept(elements, records));
            return records;
        };
    }

    /** A float is rounded, which is what the virtual dataset asks for. An integer that would be clipped is an error. */
    private static byte[] numbers(FixedColumn values, AtomicDatatype target) {
        FixedColumn cast = (FixedColumn)
                (values.type().kind().isFloat() && target.type().kind().isFloat()
                        ? rounded(values, target.type())
                        : values.cast(target.type()));
        byte[] bytes = Arrays.copyOfRange(cast.data(), cast.start(0), cast.start(0) + cast.size() * target.size());
        if (target.isBigEndian()) {
            ElementBytes.swap(bytes, target.size(), cast.size());
        }
        return bytes;
    }

    private static Column rounded(FixedColumn values, Type type) {
        ColumnBuilder rounded = ColumnBuilder.of(type);
        for (int i = 0; i < values.size(); i++) {
            rounded.addDouble(values.getDouble(i));
        }
        return rounded.build();
    }
}
