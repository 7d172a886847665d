package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What the chunks of one entity hold.
 *
 * @param entity a path such as {@code /robot/arm}
 * @param timelines int64 columns that are never null; without any, a chunk is static
 * @param components at least one column of values
 */
public record ChunkSchema(String entity, List<Field> timelines, List<Field> components) implements Serializable {
    public ChunkSchema {
        checkArgument(!components.isEmpty(), "a chunk has at least one component");
        timelines = List.copyOf(timelines);
        components = List.copyOf(components);
    }

    /** The timelines, then the components. */
    public Schema columns() {
        List<Field> fields = new ArrayList<>(timelines);
        fields.addAll(components);
        return Schema.of(fields);
    }
}
