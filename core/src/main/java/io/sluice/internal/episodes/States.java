package io.sluice.internal.episodes;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.data.Columns;
import io.sluice.spi.Messages;
import java.util.List;

/** Joins several columns of numbers into one vector for each frame. */
final class States {
    private States() {}

    /** A frame in which a part is null has no state. */
    static Column joined(List<Named> parts) {
        Type number = parts.stream()
                .map(States::numberIn)
                .reduce(Schema::unite)
                .orElseThrow()
                .field(0)
                .type();
        List<Column> columns = parts.stream()
                .map(part -> Columns.named(
                        part.name(),
                        () -> part.column().cast(withNumber(part.column().type(), number))))
                .toList();
        ColumnBuilder numbers = ColumnBuilder.of(number);
        int frames = columns.get(0).size();
        Bits isWhole = Bits.of(frames, frame -> columns.stream().noneMatch(column -> column.isNull(frame)));
        int[] offsets = new int[frames + 1];
        for (int frame = 0; frame < frames; frame++) {
            if (isWhole.get(frame)) {
                for (Column column : columns) {
                    addNumbers(column, frame, numbers);
                }
            }
            offsets[frame + 1] = numbers.size();
        }
        return ListColumn.of(Type.list(number), frames, isWhole, offsets, numbers.build());
    }

    private static Schema numberIn(Named part) {
        Type type = part.column().type();
        while (type.kind().isList()) {
            type = type.element().type();
        }
        if (type.kind() == Kind.BOOLEAN) {
            return Schema.of(Field.of("state", Type.UINT8));
        }
        if (!type.kind().isNumber() && type.kind() != Kind.NULL) {
            throw new OptionException("the key " + Messages.quote(part.name()) + " holds " + type
                    + "; only numbers can be joined, so cast it");
        }
        return Schema.of(Field.of("state", type));
    }

    private static Type withNumber(Type type, Type number) {
        return type.kind().isList()
                ? type.withFields(List.of(
                        type.element().withType(withNumber(type.element().type(), number))))
                : number;
    }

    private static void addNumbers(Column column, int row, ColumnBuilder numbers) {
        if (!(column instanceof ListColumn lists)) {
            numbers.addFrom(column, row);
        } else if (lists.isNull(row)) {
            throw new DataException("a state holds a null list, which would shift the numbers after it; fill it in");
        } else {
            for (int item = lists.start(row); item < lists.end(row); item++) {
                addNumbers(lists.elements(), item, numbers);
            }
        }
    }
}
