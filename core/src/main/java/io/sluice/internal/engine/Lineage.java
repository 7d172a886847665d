package io.sluice.internal.engine;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.Dtypes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Finds which input column each output column is, by marking the fields and running the steps on no rows. */
final class Lineage {
    private static final String MARK = "sluice:input_column";

    private Lineage() {}

    /** By the name of each output column that was neither cast nor computed, the input's column that it is. */
    static Map<String, Field> of(Schema input, Dtypes dtypes, UnaryOperator<Schema> steps) {
        if (input.metadata().isEmpty()) {
            return Map.of(); // No key describes a column.
        }
        Dtypes casts = new Dtypes(dtypes.stated().stream()
                .filter(field -> field.type().kind() != Kind.NULL)
                .toList());
        Schema marked = input.withFields(input.fields().stream()
                .map(field -> casts.touches(field.name()) ? field : field.withMetadata(MARK, field.name()))
                .toList());
        Map<String, Field> inputs = new HashMap<>();
        for (Field output : steps.apply(marked).fields()) {
            int index = output.metadata().containsKey(MARK)
                    ? input.indexOf(output.metadata().get(MARK))
                    : -1;
            if (index >= 0 && input.field(index).type().equals(output.type())) {
                inputs.put(output.name(), input.field(index));
            }
        }
        return inputs;
    }
}
