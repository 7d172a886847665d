package io.sluice.lens.internal.function;

import com.google.common.collect.ImmutableMap;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.lens.ComponentProvider;
import java.util.List;
import java.util.Map;

/** The components of transforms, plots, points, arrows, logs and images. */
public final class BuiltInComponents implements ComponentProvider {
    @Override
    public String name() {
        return "archetypes";
    }

    @Override
    public String description() {
        return "Transform3D, Scalars, Points3D and the other built-in components";
    }

    @Override
    public Map<String, Type> components() {
        Type vector = Type.fixedList(Type.FLOAT32, 3);
        ImmutableMap.Builder<String, Type> types = ImmutableMap.<String, Type>builder()
                .put("Transform3D:translation", vector)
                .put("Transform3D:scale", vector)
                .put("Transform3D:quaternion", Type.fixedList(Type.FLOAT32, 4))
                .put(
                        "Transform3D:rotation_axis_angle",
                        Type.struct(Field.of("axis", vector), Field.of("angle", Type.FLOAT32)))
                .put("Transform3D:mat3x3", Type.fixedList(Type.FLOAT32, 9))
                .put("Transform3D:parent_frame", Type.STRING)
                .put("Transform3D:child_frame", Type.STRING)
                .put("Scalars:scalars", Type.FLOAT64)
                .put("SeriesLines:names", Type.STRING)
                .put("Arrows3D:vectors", vector)
                .put("Arrows3D:origins", vector)
                .put("GeoPoints:positions", Type.fixedList(Type.FLOAT64, 2))
                .put("TextLog:text", Type.STRING)
                .put("TextLog:level", Type.STRING)
                .put("EncodedImage:blob", Type.BINARY)
                .put("EncodedImage:media_type", Type.STRING);
        for (int dimensions : List.of(3, 2)) {
            String points = "Points" + dimensions + "D:";
            types.put(points + "positions", Type.fixedList(Type.FLOAT32, dimensions))
                    .put(points + "radii", Type.FLOAT32)
                    .put(points + "colors", Type.UINT32)
                    .put(points + "labels", Type.STRING);
        }
        return types.build();
    }
}
