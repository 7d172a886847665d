package io.sluice.reader.json.internal;

import io.sluice.data.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How to read one field.
 *
 * @param children as in {@link Type#fields()}
 */
record ValuePlan(Type type, Way way, List<ValuePlan> children) {
    /** Where a type comes from. */
    enum Way {
        INFERRED,
        /** The values have no type in common, and are kept as their JSON. */
        JSON_TEXT,
        STATED
    }

    static final ValuePlan JSON_TEXT = new ValuePlan(Type.STRING, Way.JSON_TEXT, List.of());

    static ValuePlan inferred(Type type, List<ValuePlan> children) {
        return new ValuePlan(type, Way.INFERRED, children);
    }

    static ValuePlan stated(Type type) {
        return new ValuePlan(
                type,
                Way.STATED,
                type.fields().stream().map(field -> stated(field.type())).toList());
    }

    boolean hasWaysOf(ValuePlan other) {
        return way == other.way
                && IntStream.range(0, children.size())
                        .allMatch(index -> children.get(index).hasWaysOf(other.children.get(index)));
    }

    int fieldCount() {
        return children.stream().mapToInt(child -> 1 + child.fieldCount()).sum();
    }
}
