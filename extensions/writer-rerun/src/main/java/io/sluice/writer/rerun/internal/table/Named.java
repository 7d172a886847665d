package io.sluice.writer.rerun.internal.table;

import com.google.common.collect.Lists;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column with its field. */
record Named(Field field, Column column) {
    static List<Named> allOf(Block block) {
        return IntStream.range(0, block.schema().size())
                .mapToObj(i -> new Named(block.schema().field(i), block.column(i)))
                .toList();
    }

    static Block blockOf(List<Named> columns, int rows) {
        return new Block(
                Schema.of(Lists.transform(columns, Named::field)), rows, Lists.transform(columns, Named::column));
    }

    static StructColumn structOf(List<Named> members, int rows) {
        List<Field> fields =
                members.stream().map(member -> member.field.withNullable(true)).toList();
        return new StructColumn(Type.struct(fields), rows, null, Lists.transform(members, Named::column));
    }

    /** A struct's members, each null where the struct is. */
    static List<Named> membersOf(Column column) {
        if (!(column instanceof StructColumn struct)) {
            return List.of();
        }
        List<Field> fields = struct.type().fields();
        return IntStream.range(0, fields.size())
                .mapToObj(i -> new Named(fields.get(i).withNullable(true), struct.flatten(i)))
                .toList();
    }

    static Optional<Named> find(List<Named> columns, String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    /** Columns named as {@code /imu.header.stamp} as the members of structs, each of which is null where all of them are. */
    static List<Named> nest(List<Named> leaves, int rows) {
        Set<String> names = leaves.stream().map(Named::name).collect(Collectors.toSet());
        Map<String, List<Named>> byHead = new LinkedHashMap<>();
        for (Named leaf : leaves) {
            int dot = leaf.name().indexOf('.');
            String head = dot <= 0 || names.contains(leaf.name().substring(0, dot))
                    ? leaf.name()
                    : leaf.name().substring(0, dot);
            byHead.computeIfAbsent(head, unused -> new ArrayList<>()).add(leaf);
        }
        List<Named> nested = new ArrayList<>();
        byHead.forEach((head, group) -> nested.add(names.contains(head) ? group.get(0) : nest(head, group, rows)));
        return nested;
    }

    private static Named nest(String head, List<Named> leaves, int rows) {
        List<Named> members = leaves.stream()
                .map(leaf -> new Named(leaf.field.withName(leaf.name().substring(head.length() + 1)), leaf.column))
                .toList();
        long[] present = new long[Bits.wordCount(rows)];
        for (Named leaf : leaves) {
            Bits own = leaf.column.validity();
            for (int word = 0; word < present.length; word++) {
                present[word] |= own == null ? -1 : own.word(word);
            }
        }
        StructColumn struct = structOf(nest(members, rows), rows).withValidity(Bits.wrap(present, rows));
        return new Named(Field.of(head, struct.type()), struct);
    }

    String name() {
        return field.name();
    }
}
