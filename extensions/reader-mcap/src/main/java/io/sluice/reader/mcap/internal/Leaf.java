package io.sluice.reader.mcap.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.reader.mcap.internal.sync.Picks;
import io.sluice.spi.Messages;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A source, found in a file: a topic, and a path of fields in its messages.
 *
 * @param type that at the path
 * @param picks the way on from there, if the source is inside a list
 */
record Leaf(String topic, List<String> path, Type type, Picks picks) {
    Leaf(String topic, List<String> path, Type type) {
        this(topic, path, type, Picks.NONE);
    }

    static Set<String> topicsIn(Recording recording) {
        return new LinkedHashSet<>(
                recording.channels().stream().map(Channel::topic).toList());
    }

    /** The topic of just this name, or else the longest that a dot or a bracket follows. */
    static String topicOf(String source, Set<String> topics) {
        return SourceParser.longestStart(source, topics).orElseThrow(() -> {
            boolean haveDots = topics.stream().anyMatch(topic -> topic.contains("."));
            return UnknownSource.among("topic", haveDots ? source : SourceParser.throughName(source, 0), topics);
        });
    }

    String name() {
        if (picks.equals(Picks.NONE)) {
            return Stream.concat(Stream.of(topic), path.stream()).collect(joining("."));
        }
        return picks.steps().stream().map(Picks.Step::spelled).collect(joining("", topic, ""));
    }

    /** Whether it is picked by a name, which only some of its topic's messages may have. */
    boolean isNamed() {
        return !picks.names().isEmpty();
    }

    /** The element that it is in, or itself if that is in no list. */
    Leaf firstElement() {
        return picks.equals(Picks.NONE)
                ? this
                : new Leaf(topic, path, type, new Picks(picks.steps().subList(0, path.size() + 1)));
    }

    /** The messages with only its named elements, and a null at the path where they lack those. */
    Column narrow(Column messages) {
        return narrow(messages, (step, name) -> {});
    }

    Column narrow(Column messages, BiConsumer<Picks.Named, String> seen) {
        try {
            return picks.narrow(messages, seen);
        } catch (DataException e) {
            throw e.at(Messages.quote(name()));
        }
    }

    private List<Leaf> members() {
        List<Field> fields = type.kind() == Kind.STRUCT ? type.fields() : List.of();
        return fields.stream()
                .map(field -> new Leaf(
                        topic,
                        Stream.concat(path.stream(), Stream.of(field.name())).toList(),
                        field.type()))
                .toList();
    }

    /** Everything below it that is not a struct. */
    Stream<Leaf> leaves() {
        return type.kind() == Kind.STRUCT ? members().stream().flatMap(Leaf::leaves) : Stream.of(this);
    }

    /** Its values in a column of messages. */
    Column in(Column messages) {
        return Nested.at(messages, path);
    }

    /** Whether another leaf is this one, or lies inside it. */
    boolean contains(Leaf other) {
        return topic.equals(other.topic)
                && picks.equals(Picks.NONE)
                && other.path.size() >= path.size()
                && other.path.subList(0, path.size()).equals(path);
    }

    /** A file lacks what the user named. */
    static final class UnknownSource extends DataException {
        private static final long serialVersionUID = 1;

        UnknownSource(String problem) {
            super(problem);
        }

        /** Names the nearest of those that it has. */
        static UnknownSource among(String what, String name, Collection<String> known) {
            return new UnknownSource(
                    String.valueOf(OptionException.unknown(what, name, known).getMessage()));
        }
    }
}
