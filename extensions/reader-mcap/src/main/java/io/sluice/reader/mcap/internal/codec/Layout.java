package io.sluice.reader.mcap.internal.codec;

import io.sluice.data.Field;
import io.sluice.data.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How a value of a ROS message is stored.
 *
 * @param members a struct's fields, or the one element of a list
 * @param extensibility matters only for a struct in XCDR2
 */
record Layout(Type type, Form form, List<Layout> members, Extensibility extensibility) {
    static final Layout EMPTY = leaf(Codec.EMPTY, Form.EMPTY);
    static final Layout WIDE_STRING = leaf(Type.STRING, Form.WIDE_STRING);

    enum Form {
        /** Or a boolean. */
        NUMBER,
        /** A string, or a sequence of bytes. */
        BYTES,
        WIDE_STRING,
        SEQUENCE,
        ARRAY,
        STRUCT,
        /** A message without fields. */
        EMPTY
    }

    enum Extensibility {
        /** As in every {@code .msg} text. */
        UNSTATED,
        FINAL,
        APPENDABLE,
        MUTABLE
    }

    private static Layout leaf(Type type, Form form) {
        return new Layout(type, form, List.of(), Extensibility.UNSTATED);
    }

    /** A number, a boolean or a string. */
    static Layout of(Type type) {
        return leaf(type, type.equals(Type.STRING) ? Form.BYTES : Form.NUMBER);
    }

    static Layout struct(Map<String, Layout> members, Extensibility extensibility) {
        List<Field> fields = members.entrySet().stream()
                .map(member -> Field.of(member.getKey(), member.getValue().type))
                .toList();
        return fields.isEmpty()
                ? EMPTY
                : new Layout(Type.struct(fields), Form.STRUCT, List.copyOf(members.values()), extensibility);
    }

    /** Images and point clouds are sequences of bytes, which are far cheaper as binary. */
    Layout inSequence() {
        return type.equals(Type.UINT8)
                ? leaf(Type.BINARY, Form.BYTES)
                : new Layout(Type.list(type), Form.SEQUENCE, List.of(this), Extensibility.UNSTATED);
    }

    Layout inArray(int length) {
        return new Layout(Type.fixedList(type, length), Form.ARRAY, List.of(this), Extensibility.UNSTATED);
    }

    Layout element() {
        return members.get(0);
    }

    int width() {
        return Math.max(1, type.byteWidth());
    }

    /** Whether this, or anything in it, passes a test. */
    boolean has(Predicate<Layout> test) {
        return test.test(this) || members.stream().anyMatch(member -> member.has(test));
    }

    /** Whether it is a list that XCDR2 puts its size before. An array of arrays counts as one, with more dimensions. */
    boolean isListOfOthers() {
        return switch (form) {
            case SEQUENCE -> element().form != Form.NUMBER;
            case ARRAY -> element().form == Form.ARRAY ? element().isListOfOthers() : element().form != Form.NUMBER;
            case NUMBER, BYTES, WIDE_STRING, STRUCT, EMPTY -> false;
        };
    }
}
