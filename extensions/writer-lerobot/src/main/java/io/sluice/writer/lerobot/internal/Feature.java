package io.sluice.writer.lerobot.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A value that each frame has, apart from its pictures.
 *
 * @param element the type of one number or text, or the whole type of a feature that is passed on as it is
 * @param shape {@code [1]} for one number; empty for a feature that is passed on
 * @param json its entry in {@code info.json}
 */
record Feature(String name, Type element, List<Integer> shape, String json) implements Serializable {
    private static final int MOST_AXES = 5;

    static Feature scalar(String name, Type type) {
        return of(name, Field.of(name, type), Column.repeat(type, 0, 1), null, Json.object());
    }

    /**
     * Takes its shape from the first of some values.
     *
     * @param stated its entry in the source's {@code info.json}, which may be empty
     */
    static Feature of(String name, Field field, Column values, @Nullable Type cast, JsonNode stated) {
        if (stated.path("dtype").asText().equals("language")) {
            return new Feature(name, values.type(), List.of(), stated.toString());
        }
        List<Integer> shape = new ArrayList<>();
        Column level = values.slice(0, 1);
        while (level instanceof ListColumn lists && level.type().kind().isList()) {
            if (lists.isNull(0) || lists.end(0) == lists.start(0)) {
                throw missing(name, 0);
            }
            shape.add(lists.end(0) - lists.start(0));
            level = lists.elements().slice(lists.start(0), lists.start(0) + 1);
        }
        Type element = cast == null ? level.type() : cast;
        if (element.kind() == Kind.NULL) {
            throw missing(name, 0);
        }
        if (!(isNumber(element) || element.equals(Type.STRING)) || shape.size() > MOST_AXES) {
            throw new OptionException(
                    "the feature " + Messages.quote(name) + " is " + values.type()
                            + ", and LeRobot holds numbers, booleans and text, in up to 5 axes; cast it, or name it as a camera in videoKeys");
        }
        List<Integer> axes = shape.isEmpty() ? List.of(1) : List.copyOf(shape);
        ObjectNode json = Json.object().put("dtype", dtypeOf(element));
        axes.forEach(json.putArray("shape")::add);
        json.set("names", Json.parse(field.metadata().getOrDefault(Field.NAMES, "null")));
        Json.fields(stated).forEach((key, value) -> {
            if (!key.equals("dtype") && !key.equals("shape")) {
                json.set(key, value);
            }
        });
        return new Feature(name, element, axes, json.toString());
    }

    private static boolean isNumber(Type type) {
        return type.kind().isInteger() || type.kind().isFloat() || type.kind() == Kind.BOOLEAN;
    }

    private static String dtypeOf(Type element) {
        return element.kind() == Kind.BOOLEAN ? "bool" : element.toString();
    }

    private static DataException missing(String name, long frame) {
        return new DataException(Messages.quote(name) + " lacks a value in frame " + frame
                + "; resample a recording with rate, or leave that feature or episode out");
    }

    boolean hasStatistics() {
        return !shape.isEmpty() && isNumber(element);
    }

    /** The length of the last axis, along which LeRobot keeps statistics. */
    int width() {
        return shape.get(shape.size() - 1);
    }

    /** As {@code datasets} stores it: one number bare, a vector with its length, and more axes as plain lists. */
    Field field() {
        if (shape.size() == 1) {
            return Field.of(name, width() == 1 ? element : Type.fixedList(element, width()));
        }
        Type type = element;
        for (int axis = 0; axis < shape.size(); axis++) {
            type = Type.list(type);
        }
        return Field.of(name, type);
    }

    /** Its entry among the {@code features} of {@code datasets}; none if that cannot be told. */
    @Nullable
    ObjectNode forDatasets() {
        ObjectNode value = Json.object().put("dtype", dtypeOf(element)).put("_type", "Value");
        if (shape.size() > 1) {
            shape.forEach(value.putArray("shape")::add);
            return value.put("_type", "Array" + shape.size() + "D");
        }
        if (shape.isEmpty()) {
            return null;
        }
        return width() == 1
                ? value
                : Json.object()
                        .<ObjectNode>set("feature", value)
                        .put("length", width())
                        .put("_type", "Sequence");
    }

    /** The values in the type of its {@link #field}. The first is that of frame {@code first}. */
    Column conform(Column values, long first) {
        if (shape.isEmpty()) {
            return values;
        }
        Column elements = elementsOf(values, first);
        try {
            Column level = elements.cast(element);
            if (shape.size() == 1) {
                return width() == 1 ? level : ListColumn.ofFixed(field().type(), values.size(), null, level);
            }
            for (int axis = shape.size() - 1; axis >= 0; axis--) {
                int length = shape.get(axis);
                int size = level.size() / length;
                level = ListColumn.of(
                        Type.list(level.type()),
                        size,
                        null,
                        IntStream.rangeClosed(0, size).map(at -> at * length).toArray(),
                        level);
            }
            return level;
        } catch (DataException e) {
            throw new DataException(e.problem(), e).at(Messages.quote(name));
        }
    }

    /** The numbers or texts of all frames, end to end. */
    Column elementsOf(Column values, long first) {
        Column level = values;
        for (int axis = 0; ; axis++) {
            int perFrame = level.size() / values.size();
            if (level.nullCount() > 0
                    && !(axis == 0 && element.equals(Type.STRING) && !(level instanceof ListColumn))) {
                throw missing(
                        name,
                        first
                                + IntStream.range(0, level.size())
                                                .filter(level::isNull)
                                                .findFirst()
                                                .orElseThrow()
                                        / perFrame);
            }
            if (!(level instanceof ListColumn lists)) {
                return level;
            }
            for (int row = 0; row < lists.size(); row++) {
                if (lists.end(row) - lists.start(row) != shape.get(axis)) {
                    throw new DataException(
                            Messages.quote(name) + " has " + (lists.end(row) - lists.start(row)) + " values in frame "
                                    + (first + row / perFrame) + " where the first episode has " + shape.get(axis)
                                    + "; a feature has one shape, so pad it or write these episodes apart");
                }
            }
            level = lists.elements().slice(lists.start(0), lists.start(lists.size()));
        }
    }

    @Override
    public String toString() {
        return dtypeOf(element) + shape.stream().map(String::valueOf).collect(joining(", ", " [", "]"));
    }
}
