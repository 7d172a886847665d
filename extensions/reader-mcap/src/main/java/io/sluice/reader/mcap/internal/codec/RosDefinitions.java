package io.sluice.reader.mcap.internal.codec;

import static io.sluice.reader.mcap.internal.codec.TypeLookup.plain;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Messages;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads concatenated {@code .msg} texts.
 *
 * <p>See <a href="https://design.ros2.org/articles/legacy_interface_definition.html">ROS 2, Interface definition using .msg files</a> and <a href="https://mcap.dev/spec/registry#ros2msg">MCAP, ros2msg</a>.
 */
final class RosDefinitions {
    private static final Pattern FIELD =
            Pattern.compile("([\\w/]+)(?:<=\\d+)?(\\[(?:<=\\d+|(\\d{1,9}))?])?\\s+(\\w+)\\s*(=)?.*");
    private static final Map<String, String> ALWAYS_KNOWN = Map.of(
            "builtin_interfaces/Time", "int32 sec\nuint32 nanosec",
            "builtin_interfaces/Duration", "int32 sec\nuint32 nanosec",
            "time", "uint32 secs\nuint32 nsecs",
            "duration", "int32 secs\nint32 nsecs");

    private final Map<String, String> textByName = new HashMap<>(ALWAYS_KNOWN);
    private final TypeLookup lookup;

    private RosDefinitions(TypeLookup lookup) {
        this.lookup = lookup;
    }

    static Layout layoutOf(Channel.Definition definition, TypeLookup lookup, int depth) {
        RosDefinitions all = new RosDefinitions(lookup);
        String root = plain(definition.name());
        String name = root;
        StringBuilder text = new StringBuilder();
        for (String line : definition.data().lines().map(String::strip).toList()) {
            if (line.startsWith("MSG:")) {
                all.textByName.put(name, text.toString());
                name = plain(line.substring("MSG:".length()).strip());
                text.setLength(0);
            } else if (!line.startsWith("===")) {
                text.append(line).append('\n');
            }
        }
        all.textByName.put(name, text.toString());
        return all.message(root, depth);
    }

    private Layout message(String name, int depth) {
        lookup.limits.checkDepth(depth);
        String text = textByName.get(name);
        if (text == null) {
            return lookup.find(name, depth);
        }
        Map<String, Layout> fields = new LinkedHashMap<>();
        for (String line : text.lines()
                .map(each -> each.replaceFirst("(?s)#.*", "").strip())
                .filter(each -> !each.isEmpty())
                .toList()) {
            Matcher field = FIELD.matcher(line);
            if (!field.matches() || fields.containsKey(field.group(4))) {
                throw new DataException(
                        "its schema has the line " + Messages.quote(line) + ", which is not understood");
            }
            boolean isConstant = field.group(5) != null;
            if (!isConstant) {
                lookup.countField();
                Layout element = element(plain(field.group(1)), name, depth);
                fields.put(field.group(4), field.group(2) == null ? element : arrayOf(element, field.group(3)));
            }
        }
        return Layout.struct(fields, Layout.Extensibility.UNSTATED);
    }

    private Layout arrayOf(Layout element, @Nullable String fixedLength) {
        if (takesNoBytes(element)) {
            throw new DataException("it has an array of values without bytes, whose number no message would bound");
        }
        return fixedLength == null ? element.inSequence() : element.inArray(Integer.parseInt(fixedLength));
    }

    private boolean takesNoBytes(Layout layout) {
        return switch (layout.form()) {
            case EMPTY -> lookup.isRos1();
            case STRUCT -> layout.members().stream().allMatch(this::takesNoBytes);
            case ARRAY -> layout.type().length() == 0;
            case NUMBER, BYTES, WIDE_STRING, SEQUENCE -> false;
        };
    }

    private Layout element(String type, String owner, int depth) {
        return switch (type) {
            case "bool" -> Layout.of(Type.BOOLEAN);
            case "byte" -> Layout.of(lookup.isRos1() ? Type.INT8 : Type.UINT8);
            case "char" -> Layout.of(Type.UINT8);
            case "int8",
                    "int16",
                    "int32",
                    "int64",
                    "uint8",
                    "uint16",
                    "uint32",
                    "uint64",
                    "float32",
                    "float64",
                    "string" -> Layout.of(Type.parse(type));
            case "wstring" -> Layout.WIDE_STRING;
            case "time", "duration" -> message(type, depth + 1);
            case "Header" ->
                message(
                        textByName.containsKey(besides(owner, type)) ? besides(owner, type) : "std_msgs/Header",
                        depth + 1);
            default -> message(type.contains("/") ? type : besides(owner, type), depth + 1);
        };
    }

    private static String besides(String owner, String type) {
        return owner.substring(0, owner.indexOf('/') + 1) + type;
    }
}
