package io.sluice.writer.rerun.internal.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.sluice.data.Field;
import io.sluice.data.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The components that Rerun knows, by names such as {@code Points3D:positions}. */
public final class Archetypes {
    private static final String COMPONENTS = "rerun.components.";
    private static final Map<String, String> COMPONENT_TYPES = load();
    private static final Map<String, Type> TYPES = types();

    private Archetypes() {}

    /** Each line is an archetype and then its fields, each as {@code field:ComponentType}. */
    private static Map<String, String> load() {
        Map<String, String> types = new HashMap<>();
        try (InputStream table = requireNonNull(Archetypes.class.getResourceAsStream("archetypes.txt"))) {
            new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> {
                        List<String> words = Splitter.on(' ').splitToList(line);
                        for (String field : words.subList(1, words.size())) {
                            int colon = field.indexOf(':');
                            String type = field.substring(colon + 1);
                            types.put(
                                    words.get(0) + ":" + field.substring(0, colon),
                                    type.contains(".") ? type : COMPONENTS + type);
                        }
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return types;
    }

    private static Map<String, Type> types() {
        Type vector = Type.fixedList(Type.FLOAT32, 3);
        Map<String, Type> byNames = Map.ofEntries(
                Map.entry("Translation3D Scale3D Position3D Vector3D HalfSize3D", vector),
                Map.entry("Position2D Vector2D HalfSize2D", Type.fixedList(Type.FLOAT32, 2)),
                Map.entry("RotationQuat", Type.fixedList(Type.FLOAT32, 4)),
                Map.entry("RotationAxisAngle", Type.struct(Field.of("axis", vector), Field.of("angle", Type.FLOAT32))),
                Map.entry("TransformMat3x3 PinholeProjection", Type.fixedList(Type.FLOAT32, 9)),
                Map.entry("LineStrip3D", Type.list(vector)),
                Map.entry("LatLon", Type.fixedList(Type.FLOAT64, 2)),
                Map.entry("Scalar", Type.FLOAT64),
                Map.entry("Radius AxisLength StrokeWidth", Type.FLOAT32),
                Map.entry("Color", Type.UINT32),
                Map.entry("Text Name TextLogLevel MediaType TransformFrameId", Type.STRING),
                Map.entry("Blob ImageBuffer VideoSample", Type.BINARY));
        Map<String, Type> types = new HashMap<>();
        byNames.forEach(
                (names, type) -> Splitter.on(' ').split(names).forEach(name -> types.put(COMPONENTS + name, type)));
        return types;
    }

    static Optional<String> componentTypeOf(String component) {
        return Optional.ofNullable(COMPONENT_TYPES.get(component));
    }

    /** The archetype of a component that Rerun knows, such as {@code Points3D}. */
    public static Optional<String> of(String component) {
        return componentTypeOf(component).map(type -> component.substring(0, component.indexOf(':')));
    }

    static String fullNameOf(String component) {
        String name = of(component).orElseThrow();
        boolean isOfBlueprint = name.endsWith("Blueprint") || name.equals("ViewContents");
        return (isOfBlueprint ? "rerun.blueprint.archetypes." : "rerun.archetypes.") + name;
    }

    /** The type that an instance has in a chunk, as lenses make it. Other components keep whatever type they have. */
    static Optional<Type> typeOf(String component) {
        return componentTypeOf(component).map(TYPES::get);
    }

    /** Such a type as Rerun has it: with no null inside, and bytes as a list. */
    static Type stored(Type type) {
        return type.equals(Type.BINARY)
                ? stored(Type.list(Type.UINT8))
                : type.withFields(type.fields().stream()
                        .map(field -> field.withType(stored(field.type())).withNullable(false))
                        .toList());
    }
}
