package io.sluice.reader.mcap.internal;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.reader.mcap.internal.sync.Picks;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows what a user wrote, such as {@code /tf.transforms[base_link].transform}, through a topic's type. */
final class SourceParser {
    private static final Pattern BRACKETS = Pattern.compile("\\[(?:(-?\\d{1,9})|(['\"]?)(.*?)\\2)](?=$|[.\\[])");

    private final String source;
    private final List<Picks.Step> steps = new ArrayList<>();
    private final List<Type> types = new ArrayList<>();
    private String done;

    private SourceParser(String source, String topic, Type message) {
        this.source = source;
        done = topic;
        types.add(message);
    }

    /** A topic without messages may not tell its fields, and is null throughout. */
    static Leaf parse(String source, String topic, Type message) {
        SourceParser parser = new SourceParser(source, topic, message);
        while (!parser.done.equals(source) && parser.type().kind() != Kind.NULL) {
            Picks.Step step = source.charAt(parser.done.length()) == '[' ? parser.element() : parser.member();
            parser.types.add(Picks.typeAfter(parser.type(), step));
            parser.steps.add(step);
        }
        Picks picks = new Picks(List.copyOf(parser.steps));
        List<String> path = picks.path();
        return new Leaf(topic, path, Nested.at(message, path), path.size() == parser.steps.size() ? Picks.NONE : picks);
    }

    /** The name that is the whole text, or else the longest that a dot or a bracket follows. */
    static Optional<String> longestStart(String text, Collection<String> names) {
        return names.stream()
                .filter(name -> text.equals(name) || text.startsWith(name + ".") || text.startsWith(name + "["))
                .max(Comparator.comparingInt(String::length));
    }

    /** A text up to the end of the name that starts at some place. */
    static String throughName(String text, int from) {
        return text.substring(0, from) + text.substring(from).replaceFirst("(?s)[.\\[].*", "");
    }

    private Type type() {
        return types.get(types.size() - 1);
    }

    private Picks.Step member() {
        if (type().kind().isList()) {
            throw refuse("is a list; pick an element first, as in " + Messages.quote(done + "[0]"));
        }
        List<Field> fields = type().kind() == Kind.STRUCT ? type().fields() : List.of();
        List<String> names =
                fields.stream().map(field -> done + "." + field.name()).toList();
        String next = longestStart(source, names).orElseThrow(() -> {
            Stream<String> deeper = fields.isEmpty()
                    ? Stream.of(done)
                    : new Leaf(done, List.of(), type()).leaves().map(Leaf::name);
            return Leaf.UnknownSource.among(
                    "field",
                    throughName(source, done.length() + 1),
                    Stream.concat(names.stream(), deeper).distinct().toList());
        });
        done = next;
        return new Picks.Member(fields.get(names.indexOf(next)).name());
    }

    private Picks.Step element() {
        Matcher brackets = BRACKETS.matcher(source).region(done.length(), source.length());
        if (!brackets.lookingAt()) {
            throw refuse("is followed by a bracket that does not close; write [0] or [name]");
        }
        boolean isIndex = brackets.group(1) != null;
        if (!type().kind().isList() && !(isIndex && type().kind() == Kind.BINARY)) {
            throw refuse("is " + type() + ", not a list; leave out the brackets");
        }
        Picks.Step step = isIndex
                ? new Picks.Index(Integer.parseInt(brackets.group(1)))
                : Picks.named(brackets.group(3), types)
                        .orElseThrow(() -> refuse("has no names for its elements; pick one by its place, as in "
                                + Messages.quote(done + "[0]")));
        done += brackets.group();
        return step;
    }

    private Leaf.UnknownSource refuse(String problem) {
        return new Leaf.UnknownSource(Messages.quote(done) + " " + problem);
    }
}
