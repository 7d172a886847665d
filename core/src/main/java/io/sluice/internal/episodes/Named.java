package io.sluice.internal.episodes;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column with its field. */
record Named(Field field, Column column) {
    static Named of(String name, Column column) {
        return new Named(Field.of(name, column.type()), column);
    }

    static List<Named> allOf(Block block) {
        return IntStream.range(0, block.schema().size())
                .mapToObj(i -> new Named(block.schema().field(i), block.column(i)))
                .toList();
    }

    static StructColumn struct(List<Named> members, int rows) {
        return new StructColumn(
                Type.struct(members.stream().map(Named::field).toList()),
                rows,
                null,
                members.stream().map(Named::column).toList());
    }

    /** What a key names: a column of that very name, or else a path into structs. */
    static Optional<Named> find(List<Named> columns, String key) {
        return columns.stream()
                .filter(column -> key.equals(column.name()) || key.startsWith(column.name() + "/"))
                .sorted(Comparator.comparingInt(column -> -column.name().length()))
                .flatMap(column -> key.equals(column.name())
                        ? Stream.of(column)
                        : find(column.members(), key.substring(column.name().length() + 1)).stream())
                .findFirst()
                .map(found -> found.withName(key));
    }

    static Named require(List<Named> columns, String key, Option<?> option) {
        return find(columns, key)
                .orElseThrow(() -> OptionException.unknown(
                        option.name(), key, keysIn(columns).toList()));
    }

    private static Stream<String> keysIn(List<Named> columns) {
        return columns.stream()
                .flatMap(column -> Stream.concat(
                        Stream.of(column.name()), keysIn(column.members()).map(key -> column.name() + "/" + key)));
    }

    String name() {
        return field.name();
    }

    Named withName(String name) {
        return new Named(field.withName(name), column);
    }

    /** A struct's fields; of a list of structs, a list for each field; otherwise none. */
    List<Named> members() {
        if (column instanceof StructColumn structs) {
            List<Field> fields = structs.type().fields();
            return IntStream.range(0, fields.size())
                    .mapToObj(i -> new Named(fields.get(i).withNullable(true), structs.flatten(i)))
                    .toList();
        }
        if (column instanceof ListColumn lists && lists.type().kind().isList()) {
            int[] offsets =
                    IntStream.rangeClosed(0, lists.size()).map(lists::start).toArray();
            return new Named(lists.type().element(), lists.elements())
                    .members().stream()
                            .map(member -> of(
                                    member.name(),
                                    ListColumn.of(
                                            Type.list(member.field.withName("element")),
                                            lists.size(),
                                            lists.validity(),
                                            offsets,
                                            member.column)))
                            .toList();
        }
        return List.of();
    }

    /** The column as one list of frames for each episode. */
    ListColumn series() {
        Column lists = column.type().kind() == Kind.NULL ? Column.nulls(Type.list(Type.NULL), column.size()) : column;
        if (!lists.type().kind().isList()) {
            throw new OptionException(Messages.quote(name()) + " is " + column.type()
                    + ", but a value for each frame is needed; read one row for each episode, or name nestedFramesKey");
        }
        return (ListColumn) lists;
    }
}
