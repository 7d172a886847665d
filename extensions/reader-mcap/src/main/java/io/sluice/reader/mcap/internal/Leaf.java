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
import io.sluice.spi.Messages;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A source, found in a file: a topic, and a path of fields in its messages. */
record Leaf(String topic, List<String> path, Type type) {
    static Set<String> topicsIn(Recording recording) {
        return new LinkedHashSet<>(
                recording.channels().stream().map(Channel::topic).toList());
    }

    /** The topic of just this name, or else the longest that a dot follows. */
    static String topicOf(String source, Set<String> topics) {
        return longestStart(source, topics)
                .orElseThrow(() -> new UnknownSource("there is no topic for the source " + Messages.quote(source)
                        + "; the topics are: " + Messages.printable(String.join(", ", topics))));
    }

    private static Optional<String> longestStart(String text, Collection<String> names) {
        return names.stream()
                .filter(name -> text.equals(name) || text.startsWith(name + "."))
                .max(Comparator.comparingInt(String::length));
    }

    /** A topic without messages may not tell its fields, and is null throughout. */
    Leaf descend(String source) {
        if (source.equals(name()) || type.kind() == Kind.NULL) {
            return this;
        }
        List<Leaf> members = members();
        List<String> names = members.stream().map(Leaf::name).toList();
        String next = longestStart(source, names)
                .orElseThrow(() -> new UnknownSource(String.valueOf(OptionException.unknown(
                                "source", source, leaves().map(Leaf::name).toList())
                        .getMessage())));
        return members.get(names.indexOf(next)).descend(source);
    }

    String name() {
        return Stream.concat(Stream.of(topic), path.stream()).collect(joining("."));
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
                && other.path.size() >= path.size()
                && other.path.subList(0, path.size()).equals(path);
    }

    /** A file lacks what the user named. */
    static final class UnknownSource extends DataException {
        private static final long serialVersionUID = 1;

        UnknownSource(String problem) {
            super(problem);
        }
    }
}
