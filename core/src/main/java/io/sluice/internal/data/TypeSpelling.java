package io.sluice.internal.data;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.internal.base.OptionText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints types, and parses what it prints. */
public final class TypeSpelling {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_.-]+");
    private static final Map<String, Type> NAMED = namedTypes();

    private final String text;
    private int at;
    private int depth;

    /** The most fixed-size lists around any one value in the type just read. */
    private int axes;

    private TypeSpelling(String text) {
        this.text = text;
    }

    private static Map<String, Type> namedTypes() {
        Map<String, Type> types = new LinkedHashMap<>();
        List<Type> simple = List.of(
                Type.BOOLEAN,
                Type.INT8,
                Type.INT16,
                Type.INT32,
                Type.INT64,
                Type.UINT8,
                Type.UINT16,
                Type.UINT32,
                Type.UINT64,
                Type.FLOAT16,
                Type.FLOAT32,
                Type.FLOAT64,
                Type.STRING,
                Type.BINARY,
                Type.UUID,
                Type.DATE,
                Type.NULL);
        for (Type type : simple) {
            types.put(print(type), type);
        }
        return types;
    }

    public static String print(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> "decimal(" + type.precision() + ", " + type.scale() + ")";
            case FIXED_BINARY -> "binary(" + type.byteWidth() + ")";
            case TIME, TIMESTAMP, DURATION -> {
                String zone = type.zone().map(name -> ", " + name).orElse("");
                yield lowerCase(type.kind()) + "[" + type.unit().symbol() + zone + "]";
            }
            case LIST -> "list<" + type.element().type() + ">";
            case FIXED_LIST -> type.element().type() + "[" + type.length() + "]";
            case STRUCT -> type.fields().stream().map(TypeSpelling::printField).collect(joining(", ", "struct<", ">"));
            case MAP -> {
                List<Field> entry = type.element().type().fields();
                yield "map<" + entry.get(0).type() + ", " + entry.get(1).type() + ">";
            }
            default -> lowerCase(type.kind());
        };
    }

    private static String lowerCase(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    private static String printField(Field field) {
        String name = field.name();
        boolean plain = PLAIN_NAME.matcher(name).matches();
        return (plain ? name : '"' + name.replace("\"", "\"\"") + '"') + ": " + field.type();
    }

    public static Type parse(String text) {
        TypeSpelling parser = new TypeSpelling(text);
        try {
            Type type = parser.type();
            if (!text.substring(parser.at).isBlank()) {
                throw parser.expected("the end");
            }
            return type;
        } catch (IllegalArgumentException e) {
            throw new OptionException("'" + text + "' is not a type: " + e.getMessage(), e);
        }
    }

    private Type type() {
        checkArgument(++depth <= OptionText.MOST_LEVELS, "it nests too deeply");
        int axesBeside = axes;
        axes = 0;
        Type type = baseType(word().toLowerCase(Locale.ROOT));
        while (accept('[')) {
            checkArgument(depth + ++axes <= OptionText.MOST_LEVELS, "it nests too deeply");
            type = Type.fixedList(type, number());
            expect(']');
        }
        axes = Math.max(axes, axesBeside);
        depth--;
        return type;
    }

    private Type baseType(String name) {
        return switch (name) {
            case "bool" -> Type.BOOLEAN;
            case "int", "long", "integer" -> Type.INT64;
            case "float", "double" -> Type.FLOAT64;
            case "str", "text", "utf8" -> Type.STRING;
            case "binary", "bytes" -> accept('(') ? closedBy(')', Type.fixedBinary(number())) : Type.BINARY;
            case "decimal" -> decimal();
            case "time" -> accept('[') ? closedBy(']', Type.time(unit())) : Type.time(Unit.MICROS);
            case "duration" -> accept('[') ? closedBy(']', Type.duration(unit())) : Type.duration(Unit.MICROS);
            case "timestamp" -> accept('[') ? timestamp() : Type.timestamp(Unit.MICROS);
            case "list" -> {
                expect('<');
                yield closedBy('>', Type.list(type()));
            }
            case "map" -> map();
            case "struct" -> struct();
            default -> named(name);
        };
    }

    private static Type named(String name) {
        Type type = NAMED.get(name);
        if (type == null) {
            List<String> known = new ArrayList<>(NAMED.keySet());
            known.addAll(List.of("decimal", "time", "timestamp", "duration", "list", "struct", "map"));
            throw OptionException.unknown("type", name, known);
        }
        return type;
    }

    private Type decimal() {
        expect('(');
        int precision = number();
        return closedBy(')', Type.decimal(precision, accept(',') ? number() : 0));
    }

    private Type timestamp() {
        Unit unit = unit();
        if (!accept(',')) {
            return closedBy(']', Type.timestamp(unit));
        }
        int end = text.indexOf(']', at);
        if (end < 0) {
            throw expected("']'");
        }
        String zone = text.substring(at, end).strip();
        at = end + 1;
        return Type.timestamp(unit, zone.startsWith("tz=") ? zone.substring(3) : zone);
    }

    private Type map() {
        expect('<');
        Type key = type();
        expect(',');
        return closedBy('>', Type.map(key, type()));
    }

    private Type struct() {
        expect('<');
        List<Field> fields = new ArrayList<>();
        while (!accept('>')) {
            if (!fields.isEmpty()) {
                expect(',');
            }
            String name = accept('"') ? quotedName() : word();
            expect(':');
            fields.add(Field.of(name, type()));
        }
        return Type.struct(fields);
    }

    private String quotedName() {
        StringBuilder name = new StringBuilder();
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '"') {
                if (!text.startsWith("\"", at)) {
                    return name.toString();
                }
                at++;
            }
            name.append(next);
        }
        throw expected("a closing quote");
    }

    private Unit unit() {
        String symbol = word();
        for (Unit unit : Unit.values()) {
            if (unit.symbol().equals(symbol)) {
                return unit;
            }
        }
        throw new IllegalArgumentException("the unit is s, ms, us or ns, not " + symbol);
    }

    private int number() {
        String digits = word();
        checkArgument(digits.matches("[0-9]{1,9}"), "expected a number, found %s", digits);
        return Integer.parseInt(digits);
    }

    private String word() {
        skipSpaces();
        Matcher word = PLAIN_NAME.matcher(text).region(at, text.length());
        if (!word.lookingAt()) {
            throw expected("a name");
        }
        at = word.end();
        return word.group();
    }

    private Type closedBy(char bracket, Type type) {
        expect(bracket);
        return type;
    }

    private void expect(char symbol) {
        if (!accept(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    private boolean accept(char symbol) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == symbol;
        if (found) {
            at++;
        }
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
    }

    private IllegalArgumentException expected(String what) {
        return new IllegalArgumentException("expected " + what + " at character " + (at + 1));
    }
}
