package io.sluice.writer.rerun.internal.table;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column of structs, whose members are found by paths such as {@code pose.position.x}. */
record Message(Column column) {
    Optional<Column> find(String path) {
        Optional<Column> found = Optional.of(column);
        for (String name : Splitter.on('.').omitEmptyStrings().split(path)) {
            found = found.flatMap(struct -> Named.find(Named.membersOf(struct), name))
                    .map(Named::column);
        }
        return found;
    }

    Column get(String path) {
        return find(path).orElseThrow();
    }

    boolean has(String path, Predicate<Type> test) {
        return find(path).map(Column::type).filter(test).isPresent();
    }

    boolean hasNumbers(String... paths) {
        return Stream.of(paths).allMatch(path -> has(path, Numbers::isPlotted));
    }

    boolean hasBytes(String path) {
        return has(path, Type.BINARY::equals);
    }

    boolean hasText(String path) {
        return has(path, Message::isText);
    }

    /** A bag's string is binary if any of its values is not UTF-8. */
    static boolean isText(Type type) {
        return type.kind() == Kind.STRING || type.kind() == Kind.BINARY;
    }

    /** The text of each row, from the first of some paths that has text. Empty where there is none. */
    List<String> texts(String... paths) {
        Optional<Column> found =
                Stream.of(paths).filter(this::hasText).findFirst().map(this::get);
        return IntStream.range(0, column.size())
                .mapToObj(row -> found.map(texts -> textAt(texts, row)).orElse(""))
                .toList();
    }

    static String textAt(Column texts, int row) {
        return texts.isNull(row) ? "" : ((BytesColumn) texts).getString(row);
    }

    /** A whole number of each row, which is 0 where there is none. */
    long[] counts(String path) {
        Optional<Column> found = find(path).filter(numbers -> Numbers.isPlotted(numbers.type()));
        return IntStream.range(0, column.size())
                .mapToLong(row ->
                        found.map(numbers -> (long) Numbers.at(numbers, row)).orElse(0L))
                .toArray();
    }

    /** Each row's frame, as tf2 has it, without the slash that ROS 1 allows. Null where it names none. */
    Column frames(String... paths) {
        ColumnBuilder frames = ColumnBuilder.of(Type.STRING);
        texts(paths)
                .forEach(name ->
                        frames.add(Strings.emptyToNull(CharMatcher.is('/').trimLeadingFrom(name))));
        return frames.build();
    }

    /** The same structs with other values in one member. */
    Column with(String name, Column values) {
        List<Named> members = Named.membersOf(column).stream()
                .map(member -> member.name().equals(name) ? new Named(member.field(), values) : member)
                .toList();
        return Named.structOf(members, column.size());
    }
}
