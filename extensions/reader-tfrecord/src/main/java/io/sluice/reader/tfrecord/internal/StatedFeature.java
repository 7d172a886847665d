package io.sluice.reader.tfrecord.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry of the option {@code features}. */
public final class StatedFeature implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern SEQUENCE = Pattern.compile("sequence<(.*)>");
    private static final Pattern TENSOR = Pattern.compile("(\\w+)((?:\\[\\d{0,9}]){0,32})(?::(.*))?", Pattern.DOTALL);
    private static final Pattern DIMENSION = Pattern.compile("\\[(\\d*)]");
    private static final Map<String, Type> TYPES =
            Map.of("int64", Type.INT64, "float32", Type.FLOAT32, "bytes", Type.BINARY, "string", Type.STRING);

    private final Key key;
    private final Type element;
    private final List<Integer> shape;
    private final @Nullable String defaultText;

    private StatedFeature(String text) {
        int equals = text.indexOf('=');
        checkArgument(equals > 0, "expected NAME=TYPE, such as label=int64");
        String spelling = text.substring(equals + 1);
        Matcher sequence = SEQUENCE.matcher(spelling);
        key = new Key(text.substring(0, equals), sequence.matches());
        Matcher tensor = TENSOR.matcher(key.isSequence() ? sequence.group(1) : spelling);
        checkArgument(tensor.matches(), "expected a type such as int64, float32[2][3], string[] or float32:0.5");
        Type type = TYPES.get(tensor.group(1));
        if (type == null) {
            throw OptionException.unknown(
                    "feature type",
                    tensor.group(1),
                    TYPES.keySet().stream().sorted().toList());
        }
        element = type;
        shape = DIMENSION
                .matcher(tensor.group(2))
                .results()
                .map(length -> length.group(1).isEmpty() ? Shapes.UNKNOWN : Integer.parseInt(length.group(1)))
                .toList();
        defaultText = tensor.group(3);
        checkArgument(Shapes.unknowns(shape) <= 1, "at most one dimension can vary");
        if (defaultText != null) {
            checkArgument(isRequired(), "only a feature of a fixed shape takes a default");
            int given = defaultValues(defaultText).size();
            checkArgument(
                    given == 1 || given == Shapes.knownSize(shape), "a default is one value, or one for each place");
        }
    }

    /**
     * Reads the option's entries.
     *
     * @throws IllegalArgumentException saying what was expected
     */
    public static List<StatedFeature> parseAll(List<String> texts) {
        List<StatedFeature> features = texts.stream().map(StatedFeature::new).toList();
        long names =
                features.stream().map(feature -> feature.key.name()).distinct().count();
        checkArgument(names == features.size(), "two features have the same name");
        return features;
    }

    private boolean isRequired() {
        return !key.isSequence() && Shapes.unknowns(shape) == 0;
    }

    private Column defaultValues(String text) {
        ValueKind kind = ValueKind.storing(element);
        if (kind == ValueKind.BYTES) {
            return Column.of(Type.BINARY, List.of(text.getBytes(UTF_8)));
        }
        Function<String, Number> parser = kind == ValueKind.INT64 ? Long::valueOf : Float::valueOf;
        try {
            return Column.of(
                    element,
                    Splitter.on(' ').splitToList(text).stream().map(parser).toList());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("expected a default of " + element + " values, parted by spaces", e);
        }
    }

    Key key() {
        return key;
    }

    Field field() {
        Type tensor = Shapes.typeOf(element, shape);
        return Field.of(key.name(), key.isSequence() ? Type.list(tensor) : tensor);
    }

    Column read(Examples examples) {
        ListColumn stored = examples.get(key).decode(ValueKind.storing(element));
        if (key.isSequence()) {
            return Offsets.of(stored)
                    .around(fold((ListColumn) stored.elements()))
                    .withValidity(stored.validity());
        }
        if (isRequired() && stored.nullCount() > 0) {
            return fold(withDefaults(stored));
        }
        return fold(stored).withValidity(stored.validity());
    }

    private Column fold(ListColumn lists) {
        return Shapes.fold(key, Values.as(element, lists.elements(), key), shape, Offsets.of(lists));
    }

    private ListColumn withDefaults(ListColumn stored) {
        if (defaultText == null) {
            throw key.problem("is missing; give it a default, as in int64:0, or a variable length, as in int64[]");
        }
        Column defaults = defaultValues(defaultText);
        long size = Shapes.knownSize(shape);
        ColumnBuilder values = ColumnBuilder.of(defaults.type());
        Offsets offsets = new Offsets();
        for (int row = 0; row < stored.size(); row++) {
            for (int i = 0; stored.isNull(row) && i < size; i++) {
                values.addFrom(defaults, i % defaults.size());
            }
            for (int i = stored.start(row); i < stored.end(row); i++) {
                values.addFrom(stored.elements(), i);
            }
            offsets.add(values.size());
        }
        return offsets.around(values.build());
    }
}
