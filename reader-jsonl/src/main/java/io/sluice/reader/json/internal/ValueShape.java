package io.sluice.reader.json.internal;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the values of one field say about its type. A merge that adds nothing gives the very same object.
 *
 * @param hasUnquoted whether a number or boolean was seen
 * @param place the fewest keys that came before this field's in an object
 * @param objects null if no object was seen
 * @param elements null if no array was seen
 * @param stated the type that the user gave, which leaves nothing to infer
 */
record ValueShape(
        Evidence scalars,
        boolean hasUnquoted,
        int place,
        @Nullable ObjectShape objects,
        @Nullable ValueShape elements,
        @Nullable Type stated)
        implements Serializable {
    static final int NO_PLACE = Integer.MAX_VALUE;
    static final ValueShape NONE = new ValueShape(Evidence.NONE, false, NO_PLACE, null, null, null);

    /** A map's values are merged in no fixed order, so the field that was seen first among them is not known. */
    private static final Comparator<Map.Entry<String, ValueShape>> BY_PLACE =
            Comparator.<Map.Entry<String, ValueShape>>comparingInt(field -> field.getValue().place)
                    .thenComparing(Map.Entry::getKey);

    static ValueShape ofObjects(ObjectShape objects) {
        return new ValueShape(Evidence.NONE, false, NO_PLACE, objects, null, null);
    }

    static ValueShape ofArrays(ValueShape elements) {
        return new ValueShape(Evidence.NONE, false, NO_PLACE, null, elements, null);
    }

    Map<String, ValueShape> fields() {
        return objects instanceof ObjectShape.AsStruct struct ? struct.fields() : Map.of();
    }

    /** The shape of its maps' values, or else of its arrays' elements, or null if it has neither. */
    @Nullable
    ValueShape contents() {
        return objects instanceof ObjectShape.AsMap map ? map.values() : elements;
    }

    /** The number of fields at every depth. */
    int fieldCount() {
        ValueShape contents = contents();
        int count = contents == null ? 0 : contents.fieldCount();
        for (ValueShape field : fields().values()) {
            count += 1 + field.fieldCount();
        }
        return count;
    }

    @SuppressWarnings("ReferenceEquality")
    ValueShape merge(ValueShape later) {
        Evidence mergedScalars = scalars.merge(later.scalars);
        ObjectShape mergedObjects =
                objects == null ? later.objects : later.objects == null ? objects : objects.merge(later.objects);
        ValueShape mergedElements =
                elements == null ? later.elements : later.elements == null ? elements : elements.merge(later.elements);
        boolean isSame = mergedObjects == objects
                && mergedScalars == scalars
                && mergedElements == elements
                && place <= later.place
                && (hasUnquoted || !later.hasUnquoted);
        return isSame
                ? this
                : new ValueShape(
                        mergedScalars,
                        hasUnquoted || later.hasUnquoted,
                        Math.min(place, later.place),
                        mergedObjects,
                        mergedElements,
                        stated);
    }

    private ValuePlan plan(boolean isInMap) {
        if (stated != null) {
            return ValuePlan.stated(stated);
        }
        int sorts = (scalars.isEmpty() ? 0 : 1) + (objects == null ? 0 : 1) + (elements == null ? 0 : 1);
        if (sorts > 1) {
            return ValuePlan.JSON_TEXT;
        }
        if (elements != null) {
            ValuePlan element = elements.plan(isInMap);
            return ValuePlan.inferred(Type.list(element.type()), List.of(element));
        }
        if (objects instanceof ObjectShape.AsMap map) {
            ValuePlan value = map.values().plan(/* isInMap= */ true);
            Type type = Type.map(Type.STRING, value.type());
            ValuePlan key = ValuePlan.inferred(Type.STRING, List.of());
            return ValuePlan.inferred(
                    type, List.of(ValuePlan.inferred(type.element().type(), List.of(key, value))));
        }
        if (objects != null) {
            return fields().isEmpty() ? ValuePlan.JSON_TEXT : structPlan(isInMap);
        }
        Type type = scalars.plan(Conventions.JSON, false).type();
        // As fields of a struct, 1 and "1" would have been told apart by their types.
        return isInMap && hasUnquoted && type.kind() == Kind.STRING
                ? ValuePlan.JSON_TEXT
                : ValuePlan.inferred(type, List.of());
    }

    ValuePlan recordPlan() {
        return structPlan(/* isInMap= */ false);
    }

    private ValuePlan structPlan(boolean isInMap) {
        List<Map.Entry<String, ValueShape>> ordered = new ArrayList<>(fields().entrySet());
        if (isInMap) {
            ordered.sort(BY_PLACE);
        }
        List<ValuePlan> children = new ArrayList<>();
        List<Field> typed = new ArrayList<>();
        for (Map.Entry<String, ValueShape> field : ordered) {
            ValuePlan child = field.getValue().plan(isInMap);
            children.add(child);
            typed.add(Field.of(field.getKey(), child.type()));
        }
        return ValuePlan.inferred(Type.struct(typed), children);
    }
}
