package io.sluice.internal.datasets;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import java.util.List;

/** Holds a source's schema to the limits, whether or not its reader did. */
public final class SchemaLimits {
    private SchemaLimits() {}

    public static void check(Schema schema, Limits limits) {
        int leaves = 0;
        List<Field> level = schema.fields();
        for (int depth = 0; !level.isEmpty(); depth++) {
            limits.checkDepth(depth);
            leaves += (int) level.stream()
                    .filter(field -> !field.type().kind().isNested())
                    .count();
            limits.checkColumns(leaves);
            level = level.stream()
                    .flatMap(field -> field.type().fields().stream())
                    .toList();
        }
    }
}
