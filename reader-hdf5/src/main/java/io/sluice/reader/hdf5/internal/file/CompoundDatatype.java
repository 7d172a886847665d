package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.List;

/** Records with named members. */
public record CompoundDatatype(int size, List<Member> members) implements Datatype {
    /** One member, which starts this far into each record. */
    public record Member(String name, int offset, Datatype datatype) {}

    @Override
    public Type type() {
        return Type.struct(members.stream()
                .map(member -> Field.of(member.name(), member.datatype().type()))
                .toList());
    }

    @Override
    public boolean holdsText() {
        return members.stream().anyMatch(member -> member.datatype().holdsText());
    }

    @Override
    public boolean isVariable() {
        return members.stream().anyMatch(member -> member.datatype().isVariable());
    }

    @Override
    public long variableBytes(Elements elements) {
        return members.stream()
                .mapToLong(member -> member.datatype().variableBytes(elements.member(member.offset())))
                .reduce(0, LongMath::saturatedAdd);
    }

    @Override
    public Column decode(Elements elements) {
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Member member : members) {
            Column column = member.datatype().decode(elements.member(member.offset()));
            fields.add(Field.of(member.name(), column.type()));
            columns.add(column);
        }
        return new StructColumn(Type.struct(fields), elements.count(), null, columns);
    }
}
