package io.sluice.spi;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Experimental;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a reader can tell of an input without reading its values, as a tree. {@code sluice inspect} prints it.
 *
 * <pre>{@code
 * Description topic = Description.builder().text("topic", "/imu").count("messages", 200).build();
 * Description bag = Description.builder()
 *         .title("run.mcap: 1 topic")
 *         .text("file", input.location())
 *         .children("topics", List.of(topic))
 *         .build();
 * }</pre>
 *
 * <p>As JSON, a node is an object of its properties. As text, the root is its title, and then a table for each of its
 * lists of children and each of its sets of pairs. Children that a child has under the same name are indented below it,
 * as a group's members are; its other children and pairs show only in JSON. If the root has the text {@code input} and
 * the texts {@code read_options}, each as {@code KEY=VALUE}, a {@code convert} command with them follows.
 *
 * @param title one line for people, which sums up the root's other properties; empty below the root
 * @param properties in order, by names in snake_case
 */
public record Description(String title, Map<String, Value> properties) {
    /** The value of a property. */
    public sealed interface Value {}

    /** A name, a type or any other text. */
    public record Text(String text) implements Value {}

    /** A whole number. */
    public record Count(long count) implements Value {}

    /** A number of bytes. */
    public record Size(long bytes) implements Value {}

    /** A measured number, such as a rate or a duration. The property's name says its unit. */
    public record Real(double number) implements Value {}

    /** A few words. */
    public record Texts(List<String> texts) implements Value {}

    /** Keys and values that the file itself names, such as attributes. */
    public record Pairs(Map<String, String> pairs) implements Value {}

    /** Nodes of one kind. */
    public record Children(List<Description> nodes) implements Value {}

    public Description {
        properties = ImmutableMap.copyOf(properties);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Nodes for a table of so many lines. The last line counts those that do not fit, which JSON has under {@code more}. */
    @Experimental
    public static List<Description> atMost(int lines, List<Description> nodes) {
        if (nodes.size() <= lines) {
            return nodes;
        }
        List<Description> rest = nodes.subList(lines - 1, nodes.size());
        Description more = builder()
                .text(rest.get(0).properties.keySet().iterator().next(), "... " + rest.size() + " more, in --json")
                .children("more", rest)
                .build();
        return Stream.concat(nodes.stream().limit(lines - 1), Stream.of(more)).toList();
    }

    /** The children under a name; none if there is no such property. */
    public List<Description> children(String name) {
        return properties.get(name) instanceof Children children ? children.nodes() : List.of();
    }

    /** Gathers one node. */
    public static final class Builder {
        private final Map<String, Value> properties = new LinkedHashMap<>();
        private String title = "";

        private Builder() {}

        @CanIgnoreReturnValue
        public Builder title(String line) {
            title = line;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder put(String name, Value value) {
            properties.put(name, value);
            return this;
        }

        @CanIgnoreReturnValue
        public Builder text(String name, String text) {
            return put(name, new Text(text));
        }

        @CanIgnoreReturnValue
        public Builder count(String name, long count) {
            return put(name, new Count(count));
        }

        @CanIgnoreReturnValue
        public Builder size(String name, long bytes) {
            return put(name, new Size(bytes));
        }

        @CanIgnoreReturnValue
        public Builder real(String name, double number) {
            return put(name, new Real(number));
        }

        @CanIgnoreReturnValue
        public Builder texts(String name, List<String> texts) {
            return put(name, new Texts(List.copyOf(texts)));
        }

        @CanIgnoreReturnValue
        public Builder pairs(String name, Map<String, String> pairs) {
            return put(name, new Pairs(ImmutableMap.copyOf(pairs)));
        }

        @CanIgnoreReturnValue
        public Builder children(String name, List<Description> nodes) {
            return put(name, new Children(List.copyOf(nodes)));
        }

        public Description build() {
            return new Description(title, properties);
        }
    }
}
