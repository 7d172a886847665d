package io.sluice.support.arrow;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Union;

/**
 * Reads a union as a struct of its members, of which each row sets one.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#union-layout">Union Layout</a>
 */
final class Unions {
    private static final String TYPE_ID = "sluice:type_id";

    private Unions() {}

    static StoredField asStruct(
            FieldTable table, String name, Layout layout, StoredField.Place place, List<StoredField> children) {
        Union union = (Union) table.field().type(new Union());
        List<Field> members = new ArrayList<>();
        for (StoredField child : children) {
            int id = members.size() < union.typeIdsLength() ? union.typeIds(members.size()) : members.size();
            members.add(child.field().withNullable(true).withMetadata(TYPE_ID, String.valueOf(id)));
        }
        Field field = new Field(name, Type.struct(members), true, table.metadata());
        return new StoredField(field, new StoredType(layout, Type.NULL, Integer.BYTES, 0, ""), place, children, null);
    }

    static Column read(ArrayDecoder decoder, StoredField field, long from, int count) throws IOException {
        BodyBuffer.Span ids = decoder.body().buffer(field, 0).values(from, count, 1);
        BodyBuffer.Span offsets = field.layout() == Layout.DENSE_UNION ? decoder.values(field, 1, from, count) : null;
        List<Column> members = new ArrayList<>();
        long taken = 0;
        for (StoredField child : field.children()) {
            Field member = field.type().fields().get(members.size());
            int id = Integer.parseInt(requireNonNull(member.metadata().get(TYPE_ID)));
            Column values = decoder.read(child, 0, decoder.body().header().length(child));
            decoder.budget().spend(count, Math.max(Integer.BYTES, member.type().byteWidth()));
            Bits isSet = Bits.of(count, row -> ids.bytes[ids.start + row] == id);
            int[] indexes = new int[count];
            for (int row : isSet.setIndexes()) {
                long index = offsets == null ? from + row : offsets.integer(row, Integer.BYTES);
                if (index < 0 || index >= values.size()) {
                    throw IpcInput.corrupt("a union points past the values of " + Messages.quote(member.name()));
                }
                indexes[row] = (int) index;
            }
            taken += isSet.count();
            members.add(IndirectArrays.pick(values, indexes, isSet, decoder.budget()));
        }
        if (taken != count) {
            throw IpcInput.corrupt("a union has a type id that is not that of exactly one member");
        }
        return new StructColumn(field.type(), count, null, members);
    }
}
