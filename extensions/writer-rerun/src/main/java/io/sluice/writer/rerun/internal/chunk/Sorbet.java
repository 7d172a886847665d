package io.sluice.writer.rerun.internal.chunk;

import com.google.common.collect.Lists;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.support.arrow.SchemaWriter;
import io.sluice.support.bytes.UniqueNames;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The metadata by which Rerun takes a record batch for a chunk.
 *
 * @see <a href="https://github.com/rerun-io/rerun/tree/main/crates/store/re_sorbet">re_sorbet</a>
 */
public final class Sorbet {
    public static final String ENTITY = "rerun:entity_path";

    static final String VERSION_KEY = "sorbet:version";
    static final String VERSION = "0.1.3";
    static final String KIND = "rerun:kind";
    static final String INDEX_NAME = "rerun:index_name";
    static final String COMPONENT = "rerun:component";

    /** Marks a chunk or column that is only there for the viewer, and is not read back. */
    static final String DERIVED = "sluice:derived";

    /** Marks a component whose cells each hold one instance, and not a list. */
    static final String SINGLE = "sluice:single";

    /** The name of a component that is stored under another, since its own is that of a derived column. */
    static final String NAME = "sluice:name";

    public static final Field ROW_ID = Field.of("rerun.controls.RowId", Tuids.TYPE)
            .withNullable(false)
            .withMetadata(KIND, "control")
            .withMetadata(SchemaWriter.EXTENSION_NAME, "rerun.datatypes.TUID")
            .withMetadata(SchemaWriter.EXTENSION_PARAMETERS, "{\"namespace\":\"row\"}");

    private Sorbet() {}

    public static Field fieldOf(Timeline timeline) {
        Type type = switch (timeline.type()) {
            case SEQUENCE -> Type.INT64;
            case DURATION -> Type.duration(Unit.NANOS);
            case TIMESTAMP -> Type.timestamp(Unit.NANOS);
        };
        return Field.of(timeline.name(), type).withMetadata(KIND, "index").withMetadata(INDEX_NAME, timeline.name());
    }

    static Field fieldOf(String component, Type instance) {
        return described(Field.of(component, Type.list(instance)).withMetadata(KIND, "data"), component);
    }

    /** A field with the keys that name a component. */
    public static Field described(Field field, String component) {
        Field named = field.withMetadata(COMPONENT, component);
        return Archetypes.componentTypeOf(component)
                .map(type -> named.withMetadata("rerun:archetype", Archetypes.fullNameOf(component))
                        .withMetadata("rerun:component_type", type))
                .orElse(named);
    }

    public static String componentOf(Field field) {
        return field.metadata().getOrDefault(COMPONENT, field.name());
    }

    /** A timeline and a component may share a name, which their metadata then tells. */
    public static Schema schemaOf(List<Field> fields) {
        List<String> names = UniqueNames.of(Lists.transform(fields, Field::name));
        return Schema.of(IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).withName(names.get(i)))
                .toList());
    }
}
