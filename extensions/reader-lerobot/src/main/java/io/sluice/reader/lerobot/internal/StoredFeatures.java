package io.sluice.reader.lerobot.internal;

import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The columns of one data file, held to the features of {@code info.json}. */
final class StoredFeatures {
    /** The columns that LeRobot adds to every frame. */
    static final List<String> BOOKKEEPING = List.of("timestamp", "frame_index", "episode_index", "index", "task_index");

    private static final Pattern NUMBER_DTYPE = Pattern.compile("bool|u?int(8|16|32|64)|float(16|32|64)");

    private final Schema schema;
    private final List<String> faults = new ArrayList<>();
    private final Map<String, List<Long>> numbers = new LinkedHashMap<>();
    private final List<String> images = new ArrayList<>();

    StoredFeatures(Info info, Schema schema) {
        this.schema = schema;
        info.features().forEach((name, feature) -> {
            if (feature.dtype().equals("video")) {
                return;
            }
            if (schema.indexOf(name) < 0) {
                faults.add("it lacks the feature " + Messages.quote(name));
            } else if (!fits(name, feature, info)) {
                faults.add(Messages.quote(name) + " is stored as "
                        + schema.field(name).type() + ", but info.json says " + feature.dtype() + " "
                        + feature.shape());
            }
        });
        for (String name : BOOKKEEPING) {
            if (schema.indexOf(name) < 0 && !info.features().containsKey(name)) {
                faults.add("it lacks the column " + Messages.quote(name));
            } else if (schema.indexOf(name) >= 0 && !(name.equals("timestamp") ? hasFloats(name) : hasIntegers(name))) {
                faults.add(Messages.quote(name) + " is stored as "
                        + schema.field(name).type() + ", not as one "
                        + (name.equals("timestamp") ? "float" : "integer"));
            }
        }
        if (info.sharesFiles()) {
            schema.names().stream()
                    .filter(name -> !info.features().containsKey(name))
                    .forEach(name ->
                            faults.add("its column " + Messages.quote(name) + " is not a feature of info.json"));
        }
    }

    /** Whether policies take a feature in or give it out, and so normalize it by its statistics. */
    static boolean isLearned(String name) {
        return name.startsWith("action") || name.startsWith("observation");
    }

    static boolean holdsNumbers(FeatureInfo feature) {
        return NUMBER_DTYPE.matcher(feature.dtype()).matches();
    }

    private boolean fits(String name, FeatureInfo feature, Info info) {
        Type type = schema.field(name).type();
        if (feature.dtype().equals("image")) {
            return type.kind() == Kind.STRUCT && Schema.of(type.fields()).indexOf("bytes") >= 0 && images.add(name);
        }
        int axes = 0;
        for (; type.kind().isList(); axes++) {
            type = type.element().type();
        }
        if (!holdsNumbers(feature)) {
            return !feature.dtype().equals("string") || type.equals(Type.STRING) || type.equals(Type.NULL);
        }
        // One number is stored bare. The loaders of version 2 also take a list of one.
        boolean isSingle = feature.shape().equals(List.of(1L));
        boolean hasAxes = isSingle
                ? axes == 0 || (axes == 1 && !info.sharesFiles())
                : axes == feature.shape().size();
        if (hasAxes && (type.kind().isInteger() || type.kind().isFloat() || type.equals(Type.BOOLEAN))) {
            numbers.put(name, feature.shape());
        }
        return hasAxes && feature.dtype().equals(type.equals(Type.BOOLEAN) ? "bool" : type.toString());
    }

    List<String> faults() {
        return faults;
    }

    /** The shape of each feature whose numbers can be read. */
    Map<String, List<Long>> numbers() {
        return numbers;
    }

    List<String> images() {
        return images;
    }

    boolean hasIntegers(String name) {
        return schema.indexOf(name) >= 0 && schema.field(name).type().kind().isInteger();
    }

    boolean hasFloats(String name) {
        return schema.indexOf(name) >= 0 && schema.field(name).type().kind().isFloat();
    }
}
