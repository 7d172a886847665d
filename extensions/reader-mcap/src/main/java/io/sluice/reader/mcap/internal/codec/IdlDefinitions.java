package io.sluice.reader.mcap.internal.codec;

import io.sluice.DataException;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Reads the {@code ros2idl} schemas of the MCAP registry: concatenated OMG IDL 4.2 texts, in any order.
 *
 * <p>See <a href="https://design.ros2.org/articles/idl_interface_definition.html">ROS 2, IDL</a> and <a href="https://mcap.dev/spec/registry#ros2idl">MCAP, ros2idl</a>.
 */
final class IdlDefinitions {
    /** What rosidl puts in a message without fields. */
    private static final String FILLER = "structure_needs_at_least_one_member";

    /** A type that is worked out at a given depth, once all names are known and only if it is used. */
    private interface Declared extends IntFunction<Layout> {}

    private final Map<String, Declared> types = new HashMap<>();
    private final Map<String, String> constants = new HashMap<>();
    private final IdlTokens tokens;
    private final Limits limits;
    private final TypeLookup lookup;

    private IdlDefinitions(String text, TypeLookup lookup) {
        tokens = new IdlTokens(text);
        this.lookup = lookup;
        limits = lookup.limits;
    }

    static Layout layoutOf(Channel.Definition definition, TypeLookup lookup, int depth) {
        IdlDefinitions all = new IdlDefinitions(definition.data(), lookup);
        while (all.tokens.hasNext()) {
            all.definition("", 0);
        }
        String name = definition.name().replaceFirst("^(\\w+)/(\\w+)$", "$1/msg/$2");
        return find(all.types, name.replace("/", "::"), "")
                .orElseThrow(() -> undefined(name))
                .apply(depth);
    }

    private static DataException undefined(String name) {
        return new DataException("its schema does not define " + Messages.quote(name));
    }

    /** Looks in a scope, and then in those around it. */
    private static <T> Optional<T> find(Map<String, T> known, String name, String scope) {
        for (String prefix = name.startsWith("::") ? "" : scope; ; prefix = prefix.replaceFirst("[^:]*::$", "")) {
            T found = known.get(prefix + name.replaceFirst("^::", ""));
            if (found != null || prefix.isEmpty()) {
                return Optional.ofNullable(found);
            }
        }
    }

    private void definition(String scope, int depth) {
        limits.checkDepth(depth);
        Layout.Extensibility extensibility = tokens.extensibility();
        String keyword = tokens.word();
        switch (keyword) {
            case "module" -> {
                String inner = scope + tokens.identifier() + "::";
                tokens.expect("{");
                while (!tokens.accept("}")) {
                    definition(inner, depth + 1);
                }
            }
            case "struct" -> struct(scope + tokens.identifier(), scope, extensibility);
            case "typedef" -> declarators(scope).forEach((name, type) -> types.put(scope + name, type));
            case "enum" -> {
                types.put(scope + tokens.identifier(), unused -> Layout.of(Type.UINT32));
                tokens.skipTo("}");
                tokens.expect("}");
            }
            case "const" -> {
                List<String> declaration = tokens.skipTo("=");
                tokens.expect("=");
                String value = String.join("", tokens.skipTo(";"));
                declaration.stream().reduce((a, b) -> b).ifPresent(name -> constants.put(scope + name, value));
            }
            default -> throw IdlTokens.notUnderstood(keyword);
        }
        tokens.expect(";");
    }

    private void struct(String name, String scope, Layout.Extensibility extensibility) {
        Map<String, Declared> members = new LinkedHashMap<>();
        tokens.expect("{");
        while (!tokens.accept("}")) {
            declarators(scope).forEach((member, type) -> declare(members, member, type));
            tokens.expect(";");
        }
        types.put(name, depth -> {
            Map<String, Layout> fields = new LinkedHashMap<>();
            members.forEach((member, type) -> {
                lookup.countField();
                fields.put(member, type.apply(depth));
            });
            return Set.of(FILLER).containsAll(members.keySet()) ? Layout.EMPTY : Layout.struct(fields, extensibility);
        });
    }

    private static void declare(Map<String, Declared> all, String name, Declared type) {
        if (all.put(name, type) != null) {
            throw IdlTokens.notUnderstood(name);
        }
    }

    /** A type and the names that it is given to, as in {@code double x, y[3]}. */
    private Map<String, Declared> declarators(String scope) {
        Declared type = typeSpec(scope, 0);
        Map<String, Declared> declared = new LinkedHashMap<>();
        do {
            declare(declared, tokens.identifier(), dimensions(type, scope, 0));
        } while (tokens.accept(","));
        return declared;
    }

    private Declared dimensions(Declared element, String scope, int nesting) {
        limits.checkDepth(nesting);
        if (!tokens.accept("[")) {
            return element;
        }
        String size = tokens.word();
        tokens.expect("]");
        Declared inner = dimensions(element, scope, nesting + 1);
        return depth -> {
            String length = Character.isDigit(size.charAt(0))
                    ? size
                    : find(constants, size, scope).orElseThrow(() -> undefined(size));
            if (!length.matches("[1-9]\\d{0,8}")) {
                throw IdlTokens.notUnderstood(length);
            }
            return inner.apply(depth + 1).inArray(Integer.parseInt(length));
        };
    }

    private Declared typeSpec(String scope, int nesting) {
        limits.checkDepth(nesting);
        String word = tokens.word();
        if (word.equals("sequence")) {
            tokens.expect("<");
            Declared element = typeSpec(scope, nesting + 1);
            tokens.skipTo(">");
            tokens.expect(">");
            return depth -> element.apply(depth + 1).inSequence();
        }
        String first = word.equals("unsigned") ? word + " " + tokens.word() : word;
        boolean isLong = first.matches("(unsigned )?long");
        String name = isLong && tokens.accept("long")
                ? first + " long"
                : isLong && tokens.accept("double") ? first + " double" : first;
        if (name.matches("w?string") && tokens.accept("<")) {
            tokens.skipTo(">");
            tokens.expect(">");
        }
        return depth -> named(name, scope, depth);
    }

    private Layout named(String name, String scope, int depth) {
        limits.checkDepth(depth);
        return switch (name) {
            case "boolean" -> Layout.of(Type.BOOLEAN);
            case "octet", "char" -> Layout.of(Type.UINT8);
            case "short" -> Layout.of(Type.INT16);
            case "unsigned short" -> Layout.of(Type.UINT16);
            case "long" -> Layout.of(Type.INT32);
            case "unsigned long" -> Layout.of(Type.UINT32);
            case "long long" -> Layout.of(Type.INT64);
            case "unsigned long long" -> Layout.of(Type.UINT64);
            case "float" -> Layout.of(Type.FLOAT32);
            case "double" -> Layout.of(Type.FLOAT64);
            case "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "string" ->
                Layout.of(Type.parse(name));
            case "wstring" -> Layout.WIDE_STRING;
            case "wchar", "long double" ->
                throw new DataException("it has a " + name + ", whose layout differs between writers");
            default ->
                find(types, name, scope)
                        .map(type -> type.apply(depth + 1))
                        .orElseGet(() -> lookup.find(
                                (name.contains("::") ? name : scope + name).replaceFirst("^::", ""), depth + 1));
        };
    }
}
