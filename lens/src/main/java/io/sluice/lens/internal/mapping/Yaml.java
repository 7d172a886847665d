package io.sluice.lens.internal.mapping;

import com.google.common.base.CaseFormat;
import com.google.common.io.CharStreams;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** One value of a YAML document, which knows its line and column. An empty document is null. */
public final class Yaml {
    private static final int DEEPEST = 64;
    private static final char NO_BREAK_SPACE = 0xA0;

    private final @Nullable Node node;
    private final String file;
    private final int depth;

    private Yaml(@Nullable Node node, String file, int depth) {
        this.node = node;
        this.file = Messages.printable(file);
        this.depth = depth;
        if (depth > DEEPEST) {
            throw fault("it nests too deeply, or an alias holds itself");
        }
    }

    /** Reads UTF-8, or the encoding that a byte order mark names. */
    public static Yaml read(InputStream in, String file) throws IOException {
        try {
            return parse(CharStreams.toString(new YamlUnicodeReader(in)), file);
        } catch (CharacterCodingException e) {
            throw new OptionException(Messages.printable(file) + " is not UTF-8 text; save it as that", e);
        }
    }

    public static Yaml parse(String text, String file) {
        // JSON may be indented with tabs, and can hold none inside a string.
        String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
        try {
            LoadSettings settings = LoadSettings.builder()
                    .setSchema(new CoreSchema())
                    // The library fails on a surrogate pair at the end of a full buffer.
                    .setBufferSize(yaml.length() + 1)
                    .build();
            checkDepth(new ParserImpl(settings, new StreamReader(settings, yaml)), file);
            ParserImpl parser = new ParserImpl(settings, new StreamReader(settings, yaml));
            return new Yaml(new Composer(settings, parser).getSingleNode().orElse(null), file, 0);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            throw new OptionException(
                    Messages.printable(placeOf(file, e.getProblemMark()) + ": not YAML or JSON: " + context
                            + e.getProblem() + hintFor(yaml)),
                    e);
        } catch (YamlEngineException | IllegalArgumentException e) {
            // The library reports some bad tags and escapes with the JDK's exceptions.
            throw new OptionException(Messages.printable(file + ": not YAML or JSON in UTF-8: " + e.getMessage()), e);
        }
    }

    /** A no-break space looks like a space, so the library's message would not show what is wrong. */
    private static String hintFor(String yaml) {
        int at = yaml.indexOf(NO_BREAK_SPACE);
        if (at < 0) {
            return "";
        }
        long line = yaml.substring(0, at + 1).lines().count();
        return "; line " + line + " has a no-break space, so type a plain one if that was meant";
    }

    /** The library builds nodes by recursion, with no limit of its own. */
    private static void checkDepth(ParserImpl events, String file) {
        int depth = 0;
        while (events.hasNext()) {
            Event event = events.next();
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            if (depth > DEEPEST) {
                throw new OptionException(
                        Messages.printable(placeOf(file, event.getStartMark())) + ": it nests too deeply");
            }
        }
    }

    private static String placeOf(String file, Optional<Mark> mark) {
        return file
                + mark.map(at -> ": line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1))
                        .orElse("");
    }

    private String place() {
        return placeOf(file, node == null ? Optional.empty() : node.getStartMark());
    }

    private Yaml child(Node child) {
        return new Yaml(child, file, depth + 1);
    }

    OptionException fault(String problem) {
        return new OptionException(place() + ": " + problem);
    }

    /** Names this value's place in the mistakes that some work finds, unless one inside it has been named. */
    <T> T blaming(Supplier<T> work) {
        try {
            return work.get();
        } catch (OptionException e) {
            throw String.valueOf(e.getMessage()).startsWith(file + ": line ")
                    ? e
                    : new OptionException(place() + ": " + e.getMessage(), e);
        }
    }

    boolean isNull() {
        return node == null || node.getTag().equals(Tag.NULL);
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    private OptionException expected(String what) {
        String found = isNull()
                ? "nothing"
                : node instanceof ScalarNode scalar ? Messages.quote(scalar.getValue()) : isList() ? "a list" : "keys";
        return fault("expected " + what + ", found " + found);
    }

    /** Any scalar, as it is spelled. */
    String text() {
        if (isNull() || !(node instanceof ScalarNode scalar)) {
            throw expected("text");
        }
        return scalar.getValue();
    }

    /** Its text, made into something that may refuse it. */
    <T> T as(Function<String, T> parser) {
        return blaming(() -> parser.apply(text()));
    }

    boolean flag() {
        if (node == null || !node.getTag().equals(Tag.BOOL)) {
            throw expected("true or false");
        }
        return text().equalsIgnoreCase("true");
    }

    /** A constant in camelCase or snake_case. */
    <E extends Enum<E>> E choice(Class<E> choices, String what) {
        return choice(choices, what, text());
    }

    <E extends Enum<E>> E choice(Class<E> choices, String what, String name) {
        Map<String, E> byName = new LinkedHashMap<>();
        EnumSet.allOf(choices)
                .forEach(choice ->
                        byName.put(CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, choice.name()), choice));
        return among(
                byName, what, name.contains("_") ? CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name) : name);
    }

    <T> T among(Map<String, T> choices, String what, String name) {
        return blaming(() -> Optional.ofNullable(choices.get(name))
                .orElseThrow(() -> OptionException.unknown(what, name, choices.keySet())));
    }

    List<Yaml> items() {
        if (!(node instanceof SequenceNode sequence)) {
            throw expected("a list");
        }
        return sequence.getValue().stream().map(this::child).toList();
    }

    /** A list of texts, or one alone. */
    String[] texts() {
        return (isList() ? items() : List.of(this)).stream().map(Yaml::text).toArray(String[]::new);
    }

    /** Its keys and values, whatever the keys are. */
    Map<String, Yaml> entries() {
        return entries(null);
    }

    /** Its keys, which must be among these. A key without a value counts as absent. */
    Keys keys(String... allowed) {
        Map<String, Yaml> entries = isNull() ? new HashMap<>() : entries(List.of(allowed));
        entries.values().removeIf(Yaml::isNull);
        return new Keys(this, entries);
    }

    private Map<String, Yaml> entries(@Nullable List<String> allowed) {
        if (!(node instanceof MappingNode mapping)) {
            throw expected(allowed == null ? "keys" : "keys such as " + allowed.get(0));
        }
        Map<String, Yaml> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            Yaml key = child(entry.getKeyNode());
            if (allowed != null && !allowed.contains(key.text())) {
                throw key.fault(String.valueOf(
                        OptionException.unknown("key", key.text(), allowed).getMessage()));
            }
            if (entries.put(key.text(), child(entry.getValueNode())) != null) {
                throw key.fault("the key " + Messages.quote(key.text()) + " is given twice; give it once");
            }
        }
        return entries;
    }

    /** As lists, maps, numbers, booleans, texts and nulls. If text is wanted, every scalar is as it is spelled. */
    @Nullable
    Object value(boolean wantsText) {
        if (node == null || isNull()) {
            return null;
        }
        if (isList()) {
            return items().stream().map(item -> item.value(wantsText)).toList();
        }
        if (node instanceof MappingNode) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            entries().forEach((name, member) -> members.put(name, member.value(wantsText)));
            return members;
        }
        Tag tag = wantsText ? Tag.STR : node.getTag();
        if (tag.equals(Tag.BOOL)) {
            return flag();
        }
        return tag.equals(Tag.INT) || tag.equals(Tag.FLOAT) ? number(tag.equals(Tag.INT)) : text();
    }

    private Number number(boolean isInteger) {
        String text = text();
        try {
            if (!isInteger) {
                String spelled = text.replaceFirst("(?i)\\.inf", "Infinity").replaceFirst("(?i)\\.nan", "NaN");
                double value = Double.parseDouble(spelled);
                if (Double.isInfinite(value) && !spelled.endsWith("Infinity")) {
                    throw expected("a number that fits in float64");
                }
                return value;
            }
            int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
            BigInteger number = new BigInteger(radix == 10 ? text : text.substring(2), radix);
            return number.bitLength() < Long.SIZE ? (Number) number.longValue() : number;
        } catch (NumberFormatException e) {
            throw expected("a number");
        }
    }
}
