package io.sluice.reader.zarr.internal.array;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the data types of a fixed size, as versions 2 and 3 spell them.
 *
 * <p>See <a href="https://zarr-specs.readthedocs.io/en/latest/v2/v2.0.html#data-type-encoding">Zarr v2, Data type encoding</a> and <a href="https://zarr-specs.readthedocs.io/en/latest/v3/data-types/index.html">Zarr v3, Data types</a>.
 */
final class DataTypes {
    private static final Pattern NUMPY = Pattern.compile("([<>|])([a-zA-Z])(\\d{1,8})(?:\\[(\\d{0,9})(\\D+)])?");
    private static final Pattern SIZED = Pattern.compile("(int|uint|float|complex|r)(\\d{1,8})");
    private static final Map<String, Type> NUMBERS = Map.ofEntries(
            Map.entry("i1", Type.INT8),
            Map.entry("i2", Type.INT16),
            Map.entry("i4", Type.INT32),
            Map.entry("i8", Type.INT64),
            Map.entry("u1", Type.UINT8),
            Map.entry("u2", Type.UINT16),
            Map.entry("u4", Type.UINT32),
            Map.entry("u8", Type.UINT64),
            Map.entry("f2", Type.FLOAT16),
            Map.entry("f4", Type.FLOAT32),
            Map.entry("f8", Type.FLOAT64));

    private DataTypes() {}

    static Element version2(JsonNode dtype) {
        if (dtype.isArray()) {
            return records(dtype, DataTypes::version2);
        }
        Matcher parts = NUMPY.matcher(dtype.asText());
        if (!parts.matches()) {
            throw Faults.unsupported("data type", dtype.asText());
        }
        boolean isBigEndian = parts.group(1).equals(">");
        char kind = parts.group(2).charAt(0);
        int size = Integer.parseInt(parts.group(3));
        if ((kind == 'M' || kind == 'm') && parts.group(5) != null) {
            int scale = parts.group(4).isEmpty() ? 1 : Integer.parseInt(parts.group(4));
            return Times.of(kind == 'M', parts.group(5), scale, isBigEndian);
        }
        return sized(kind, kind == 'U' ? size * Integer.BYTES : size, isBigEndian, dtype.asText());
    }

    static Element version3(JsonNode dataType, boolean isBigEndian) {
        String name = Json.nameOf(dataType);
        Matcher parts = SIZED.matcher(name);
        if (parts.matches() && Integer.parseInt(parts.group(2)) % Byte.SIZE == 0) {
            char kind = name.charAt(0) == 'r' ? 'V' : name.charAt(0);
            return sized(kind, Integer.parseInt(parts.group(2)) / Byte.SIZE, isBigEndian, name);
        }
        JsonNode configuration = Json.configurationOf(dataType);
        int length = configuration.path("length_bytes").asInt();
        return switch (name) {
            case "bool" -> new Booleans();
            case "fixed_length_utf32" -> sized('U', length, isBigEndian, name);
            case "null_terminated_bytes" -> sized('S', length, isBigEndian, name);
            case "raw_bytes" -> sized('V', length, isBigEndian, name);
            case "numpy.datetime64", "numpy.timedelta64" ->
                Times.of(
                        name.equals("numpy.datetime64"),
                        configuration.path("unit").asText(),
                        configuration.path("scale_factor").asInt(1),
                        isBigEndian);
            case "struct", "structured" ->
                records(configuration.path("fields"), member -> version3(member, isBigEndian));
            default -> throw Faults.unsupported("data type", name);
        };
    }

    /** The element with NumPy's letter for its kind, and so many bytes. */
    private static Element sized(char kind, int size, boolean isBigEndian, String name) {
        Type number = NUMBERS.get(String.valueOf(kind) + size);
        if (number != null) {
            return new Numbers(number, isBigEndian);
        }
        if (kind == 'b' && size == 1) {
            return new Booleans();
        }
        if (kind == 'c' && size % 2 == 0) {
            return Records.complex(sized('f', size / 2, isBigEndian, name));
        }
        if (kind == 'U' && size > 0 && size % Integer.BYTES == 0) {
            return new PaddedText(size, isBigEndian);
        }
        if ((kind == 'S' || kind == 'V') && size > 0) {
            return new PaddedBytes(size, kind == 'S');
        }
        throw Faults.unsupported("data type", name);
    }

    /** Each field is a pair of a name and a type, or an object of them. */
    private static Element records(JsonNode fields, Function<JsonNode, Element> parser) {
        List<String> names = new ArrayList<>();
        List<Element> members = new ArrayList<>();
        for (JsonNode field : fields) {
            String name = (field.isArray() ? field.path(0) : field.path("name")).asText();
            if (field.size() != 2 || names.contains(name)) {
                throw Faults.unsupported("field", field.toString());
            }
            names.add(name);
            members.add(parser.apply(field.isArray() ? field.path(1) : field.path("data_type")));
        }
        if (members.isEmpty()) {
            throw Json.invalid("list of fields", fields);
        }
        return new Records(names, members);
    }
}
