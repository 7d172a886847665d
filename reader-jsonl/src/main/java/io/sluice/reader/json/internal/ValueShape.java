package io.sluice.reader.json.internal;

import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the values of one field say about its type. A merge that adds nothing gives the very same object.
 *
 * @param elements null if no array was seen
 * @param stated the type that the user gave, which leaves nothing to infer
 */
record ValueShape(
        Evidence scalars,
        boolean hasObjects,
        Map<String, ValueShape> fields,
        @Nullable ValueShape elements,
        @Nullable Type stated)
        implements Serializable {
    static final ValueShape NONE = new ValueShape(Evidence.NONE, false, Map.of(), null, null);

    @SuppressWarnings("ReferenceEquality")
    ValueShape merge(ValueShape later) {
        Map<String, ValueShape> mergedFields = fields;
        for (Map.Entry<String, ValueShape> field : later.fields.entrySet()) {
            ValueShape before = fields.get(field.getKey());
            ValueShape after = before == null ? field.getValue() : before.merge(field.getValue());
            if (after != before) {
                mergedFields = mergedFields == fields ? new LinkedHashMap<>(fields) : mergedFields;
                mergedFields.put(field.getKey(), after);
            }
        }
        Evidence mergedScalars = scalars.merge(later.scalars);
        ValueShape mergedElements =
                elements == null ? later.elements : later.elements == null ? elements : elements.merge(later.elements);
        boolean isSame = mergedFields == fields
                && mergedScalars == scalars
                && mergedElements == elements
                && (hasObjects || !later.hasObjects);
        return isSame
                ? this
                : new ValueShape(mergedScalars, hasObjects || later.hasObjects, mergedFields, mergedElements, stated);
    }

    ValuePlan plan() {
        if (stated != null) {
            return ValuePlan.stated(stated);
        }
        int sorts = (scalars.isEmpty() ? 0 : 1) + (hasObjects ? 1 : 0) + (elements == null ? 0 : 1);
        if (sorts > 1 || (hasObjects && fields.isEmpty())) {
            return new ValuePlan(Type.STRING, ValuePlan.Way.JSON_TEXT, List.of());
        }
        if (elements != null) {
            ValuePlan element = elements.plan();
            return new ValuePlan(Type.list(element.type()), ValuePlan.Way.INFERRED, List.of(element));
        }
        return hasObjects
                ? structPlan()
                : new ValuePlan(scalars.plan(Conventions.JSON, false).type(), ValuePlan.Way.INFERRED, List.of());
    }

    ValuePlan structPlan() {
        List<ValuePlan> children = new ArrayList<>();
        List<Field> typed = new ArrayList<>();
        fields.forEach((name, field) -> {
            ValuePlan child = field.plan();
            children.add(child);
            typed.add(Field.of(name, child.type()));
        });
        return new ValuePlan(Type.struct(typed), ValuePlan.Way.INFERRED, children);
    }
}
