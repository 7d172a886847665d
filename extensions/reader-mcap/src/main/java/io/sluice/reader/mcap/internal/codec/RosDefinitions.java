package io.sluice.reader.mcap.internal.codec;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads concatenated {@code .msg} texts. The type that they give is also the layout of a message.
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
    private final boolean isRos1;
    private final Limits limits;
    private int fieldCount;

    private RosDefinitions(boolean isRos1, Limits limits) {
        this.isRos1 = isRos1;
        this.limits = limits;
    }

    static Type typeOf(Channel.Definition definition, Limits limits) {
        RosDefinitions all = new RosDefinitions(definition.encoding().equals("ros1msg"), limits);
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
        if (definition.data().isBlank() && !root.endsWith("Empty")) {
            throw new DataException("its schema is empty");
        }
        return all.message(root, 0);
    }

    private static String plain(String name) {
        return name.replace("/msg/", "/");
    }

    private Type message(String name, int depth) {
        limits.checkDepth(depth);
        String text = textByName.get(name);
        if (text == null) {
            throw new DataException("its schema does not define " + Messages.quote(name));
        }
        Map<String, Field> fields = new LinkedHashMap<>();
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
                limits.checkColumns(++fieldCount);
                Type element = element(plain(field.group(1)), name, depth);
                fields.put(
                        field.group(4),
                        Field.of(field.group(4), field.group(2) == null ? element : arrayOf(element, field.group(3))));
            }
        }
        return fields.isEmpty() ? Codec.EMPTY : Type.struct(List.copyOf(fields.values()));
    }

    private Type arrayOf(Type element, @Nullable String fixedLength) {
        if (takesNoBytes(element)) {
            throw new DataException("it has an array of values without bytes, whose number no message would bound");
        }
        return fixedLength == null ? sequenceOf(element) : Type.fixedList(element, Integer.parseInt(fixedLength));
    }

    /** Images and point clouds are sequences of bytes, which are far cheaper as binary. */
    static Type sequenceOf(Type element) {
        return element.equals(Type.UINT8) ? Type.BINARY : Type.list(element);
    }

    private boolean takesNoBytes(Type type) {
        if (type.equals(Codec.EMPTY)) {
            return isRos1;
        }
        return switch (type.kind()) {
            case STRUCT -> type.fields().stream().allMatch(field -> takesNoBytes(field.type()));
            case FIXED_LIST -> type.length() == 0;
            default -> false;
        };
    }

    private Type element(String type, String owner, int depth) {
        return switch (type) {
            case "bool" -> Type.BOOLEAN;
            case "byte" -> isRos1 ? Type.INT8 : Type.UINT8;
            case "char" -> Type.UINT8;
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
                    "string" -> Type.parse(type);
            case "wstring" -> throw new DataException("it has a wstring, whose layout differs between writers");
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
