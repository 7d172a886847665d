package io.sluice.reader.mcap.internal.sync;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The way from a message to a value inside its lists, such as {@code transforms[base_link].transform}.
 *
 * <p>Lists are first {@linkplain #narrow narrowed} to the named elements, then aligned as any list is, and only then
 * {@linkplain #select opened}. So {@code q[3]} is blended as part of its quaternion.
 */
public record Picks(List<Step> steps) {
    public static final Picks NONE = new Picks(List.of());

    /** One step down. */
    public sealed interface Step {
        /** As a user writes it. */
        default String spelled() {
            if (this instanceof Member member) {
                return "." + member.name;
            }
            return "[" + (this instanceof Named named ? named.name : String.valueOf(((Index) this).place)) + "]";
        }
    }

    /** A field of a struct. */
    public record Member(String name) implements Step {}

    /** An element by its place, counted from the end if that is negative. */
    public record Index(int place) implements Step {}

    /**
     * An element by its name.
     *
     * @param label the field with the names
     * @param depth the steps that lead to the struct with that list of names, or -1 if each element has its own
     */
    public record Named(String name, String label, int depth) implements Step {}

    /**
     * The step to a named element, if anything names those of a list.
     *
     * @param types of the message and of each step so far, the list's last
     */
    public static Optional<Named> named(String name, List<Type> types) {
        Type element = types.get(types.size() - 1).element().type();
        Optional<Named> step = Labels.nameIn(element).map(label -> new Named(name, label, -1));
        for (int depth = types.size() - 2; depth >= 0 && step.isEmpty() && !ParallelArrays.isPoint(element); depth--) {
            int outer = depth;
            step = Labels.namesIn(types.get(depth)).map(label -> new Named(name, label, outer));
        }
        return step;
    }

    /** The fields that lead to the first list. */
    public List<String> path() {
        return steps.stream()
                .takeWhile(Member.class::isInstance)
                .map(step -> ((Member) step).name())
                .toList();
    }

    public List<Named> names() {
        return steps.stream()
                .filter(Named.class::isInstance)
                .map(Named.class::cast)
                .toList();
    }

    /** The place that the last step picks, if it is one. */
    public OptionalInt lastPlace() {
        return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Index index
                ? OptionalInt.of(index.place)
                : OptionalInt.empty();
    }

    /** The lists of names that are needed beside the {@link #path}. */
    public List<List<String>> labelPaths() {
        List<String> path = path();
        return names().stream()
                .filter(named -> named.depth >= 0 && named.depth < path.size())
                .map(named -> Nested.join(path.subList(0, named.depth), List.of(named.label)))
                .toList();
    }

    /** The type after one step. An element of bytes is a number, since that is what ROS means by them. */
    public static Type typeAfter(Type type, Step step) {
        if (step instanceof Member member) {
            return Nested.at(type, List.of(member.name));
        }
        return type.kind() == Kind.BINARY ? Type.UINT8 : type.element().type();
    }

    /** The picked type, given that at the {@link #path}. */
    public Type typeIn(Type list) {
        Type type = list;
        for (Step step : steps.subList(path().size(), steps.size())) {
            type = typeAfter(type, step);
        }
        return type;
    }

    /** How many steps lead to the last named element. */
    private int narrowed() {
        int count = steps.size();
        while (count > 0 && !(steps.get(count - 1) instanceof Named)) {
            count--;
        }
        return count;
    }

    /** The picked values, given the narrowed lists at the {@link #path}. Null where a list is too short. */
    public Column select(Column lists) {
        Column column = lists;
        for (int at = path().size(); at < steps.size(); at++) {
            Step step = steps.get(at);
            column = step instanceof Member member
                    ? Nested.at(column, List.of(member.name))
                    : elementsAt(column, at < narrowed() ? 0 : ((Index) step).place);
        }
        return column;
    }

    private static Column elementsAt(Column column, int place) {
        if (column instanceof ListColumn lists) {
            return lists.elements()
                    .take(IntStream.range(0, lists.size())
                            .map(row -> lists.isNull(row) ? -1 : within(lists.start(row), lists.end(row), place))
                            .toArray());
        }
        BytesColumn bytes = (BytesColumn) column;
        ColumnBuilder numbers = ColumnBuilder.of(Type.UINT8);
        for (int row = 0; row < bytes.size(); row++) {
            int at = bytes.isNull(row) ? -1 : within(bytes.start(row), bytes.end(row), place);
            numbers.add(at < 0 ? null : Byte.toUnsignedInt(bytes.data()[at]));
        }
        return numbers.build();
    }

    private static int within(int start, int end, int place) {
        long at = (long) (place < 0 ? end : start) + place;
        return at >= start && at < end ? (int) at : -1;
    }

    /**
     * Messages whose lists have only the named elements, and are null where those are lacking.
     *
     * @param seen hears each name that a step could have asked for
     */
    public Column narrow(Column messages, BiConsumer<Named, String> seen) {
        if (narrowed() == 0) {
            return messages;
        }
        return Nested.replace(narrow(messages, 0, null, seen), path(), lists -> {
            Column picked = select(lists);
            return lists.withValidity(Bits.of(lists.size(), row -> !picked.isNull(row)));
        });
    }

    /** The names have a row for each of the column's. */
    private Column narrow(Column column, int at, @Nullable Column names, BiConsumer<Named, String> seen) {
        if (at == narrowed()) {
            return column;
        }
        if (steps.get(at) instanceof Member member) {
            Optional<List<String>> label = names().stream()
                    .filter(named -> named.depth == at)
                    .map(named -> List.of(named.label))
                    .findFirst();
            Column nearest = label.isPresent() ? Nested.at(column, label.get()) : names;
            // A message's other joints must not decide whether this one is blended.
            Column unnamed = label.filter(path -> !path.contains(member.name))
                    .map(path -> Nested.replace(column, path, Picks::emptied))
                    .orElse(column);
            return Nested.replace(unnamed, List.of(member.name), child -> narrow(child, at + 1, nearest, seen));
        }
        ListColumn lists = (ListColumn) column;
        int[] places = new int[lists.size()];
        if (steps.get(at) instanceof Named named) {
            Column labels = named.depth < 0
                    ? Nested.withElements(lists, Nested.at(Nested.elementsOf(lists), List.of(named.label)))
                    : requireNonNull(names);
            Arrays.setAll(places, row -> placeOf(named, lists, (ListColumn) labels, row, seen));
        } else {
            int place = ((Index) steps.get(at)).place;
            Arrays.setAll(places, row -> lists.isNull(row) ? -1 : within(lists.start(row), lists.end(row), place));
        }
        Column elements = narrow(lists.elements().take(places), at + 1, names, seen);
        int[] offsets = IntStream.rangeClosed(0, places.length).toArray();
        return ListColumn.of(Type.list(elements.type()), places.length, null, offsets, elements);
    }

    private static Column emptied(Column names) {
        Column none = ((ListColumn) names).elements().slice(0, 0);
        return ListColumn.of(Type.list(none.type()), names.size(), null, new int[names.size() + 1], none);
    }

    private static int placeOf(
            Named named, ListColumn lists, ListColumn labels, int row, BiConsumer<Named, String> seen) {
        List<String> found = Labels.textsOf(labels, row);
        found.forEach(name -> seen.accept(named, name));
        int place = found.indexOf(named.name);
        int length = lists.isNull(row) ? 0 : Nested.lengthOf(lists, row);
        if (place < 0 || length == 0) {
            return -1;
        }
        if (length != found.size() || found.lastIndexOf(named.name) != place) {
            throw new DataException("a message has " + length + " values for the names "
                    + Messages.printable(found.toString()) + ", so that of " + Messages.quote(named.name)
                    + " is in doubt; pick it by its place, or select the whole list");
        }
        return lists.start(row) + place;
    }
}
