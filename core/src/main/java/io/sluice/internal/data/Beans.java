package io.sluice.internal.data;

import com.google.common.primitives.Primitives;
import io.sluice.OptionException;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the properties of a JavaBean. {@code java.beans.Introspector} would pass over fluent setters and public fields,
 * and so lose their values, and it gives no order but the alphabet's.
 */
final class Beans {
    /** Each of the two members is a method or a field. */
    record Property(String name, Type type, Member getter, Member setter) {}

    private static final Pattern DECORATION = Pattern.compile("^(is|m)(?=\\p{Lu})|^m?_|_$");

    private final Class<?> bean;

    /** Those of superclasses first. */
    private final Map<String, Field> fields = new LinkedHashMap<>();

    private final Map<String, Method> getters = new TreeMap<>();
    private final Map<String, List<Method>> setters = new TreeMap<>();

    private Beans(Class<?> bean) {
        this.bean = bean;
        List<Class<?>> lineage = lineageOf(bean);
        List<Method> methods = new ArrayList<>();
        for (Class<?> each : lineage) {
            for (Field field : each.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (!Modifier.isStatic(modifiers) && !Modifier.isTransient(modifiers) && !field.isSynthetic()) {
                    fields.put(field.getName(), field);
                }
            }
            // Of two with one name, as isOn and getOn, the same must win in every run.
            methods.addAll(
                    0,
                    Arrays.stream(each.getDeclaredMethods())
                            .sorted(Comparator.comparing(Method::toString).reversed())
                            .toList());
        }
        Arrays.stream(bean.getMethods()).filter(Method::isDefault).forEach(methods::add);
        for (Method method : methods) {
            if (Modifier.isPublic(method.getModifiers())
                    && !Modifier.isStatic(method.getModifiers())
                    && !method.isBridge()) {
                add(method);
            }
        }
        renameFields();
    }

    /** Knows a field such as {@code isActive}, {@code mName} or {@code _name} by its property, or its value would be lost. */
    private void renameFields() {
        Map<String, Field> declared = new LinkedHashMap<>(fields);
        fields.clear();
        declared.forEach((name, field) -> {
            String bare = DECORATION.matcher(name).replaceAll("");
            Optional<String> property = Stream.concat(getters.keySet().stream(), setters.keySet().stream())
                    .filter(other ->
                            other.equalsIgnoreCase(bare) && !declared.containsKey(other) && !fields.containsKey(other))
                    .findFirst();
            boolean isProperty = getters.containsKey(name) || setters.containsKey(name);
            fields.put(isProperty ? name : property.orElse(name), field);
        });
    }

    /** Whether a class is a user's own, has a constructor without parameters, and has something to store. */
    static boolean isBean(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())
                || lineageOf(type).stream().anyMatch(Beans::isOfJdk)
                || Arrays.stream(type.getDeclaredConstructors()).allMatch(made -> made.getParameterCount() > 0)) {
            return false;
        }
        return !new Beans(type).names().isEmpty();
    }

    /** In the order of their fields, and then by name. */
    static List<Property> propertiesOf(Class<?> type) {
        Beans beans = new Beans(type);
        return beans.names().stream().map(beans::property).toList();
    }

    private static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader().equals(ClassLoader.getPlatformClassLoader());
    }

    private static List<Class<?>> lineageOf(Class<?> type) {
        List<Class<?>> lineage = new ArrayList<>();
        for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
            lineage.add(each);
        }
        Collections.reverse(lineage);
        return lineage;
    }

    private void add(Method method) {
        boolean gets = method.getParameterCount() == 0 && method.getReturnType() != void.class;
        if (gets && hasPrefix(method, "get")) {
            getters.putIfAbsent(nameOf(method, "get"), method);
        } else if (gets && hasPrefix(method, "is") && Primitives.wrap(method.getReturnType()) == Boolean.class) {
            getters.putIfAbsent(nameOf(method, "is"), method);
        } else if (method.getParameterCount() == 1 && hasPrefix(method, "set")) {
            setters.computeIfAbsent(nameOf(method, "set"), unused -> new ArrayList<>())
                    .add(method);
        }
    }

    private static boolean hasPrefix(Method method, String prefix) {
        return method.getName().startsWith(prefix) && method.getName().length() > prefix.length();
    }

    /** As its field is spelled, or else by section 8.8 of the JavaBeans specification. */
    private String nameOf(Method method, String prefix) {
        String rest = method.getName().substring(prefix.length());
        boolean isAcronym = rest.length() > 1 && Character.isUpperCase(rest.charAt(1));
        String name = isAcronym ? rest : Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
        return fields.containsKey(name)
                ? name
                : fields.keySet().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElse(name);
    }

    /** A getter with neither a setter nor a field computes its value, and so is none. */
    private Set<String> names() {
        Set<String> names = new LinkedHashSet<>();
        fields.forEach((name, field) -> {
            if (getters.containsKey(name) || setters.containsKey(name) || Modifier.isPublic(field.getModifiers())) {
                names.add(name);
            }
        });
        getters.keySet().stream().filter(setters::containsKey).forEach(names::add);
        return names;
    }

    private Property property(String name) {
        Method getter = getters.get(name);
        Field field = fields.get(name);
        Method setter = setterOf(
                name, getter != null ? getter.getReturnType() : field(name).getType());
        if (setter != null) {
            Member reads = getter != null ? Members.open(getter) : Members.open(field(name));
            // The getter may be the narrower, as a List is beside a setter of any Collection.
            boolean isNarrower = getter != null
                    && getter.getReturnType() != setter.getParameterTypes()[0]
                    && takes(setter, getter.getReturnType())
                    && !setter.getParameterTypes()[0].isPrimitive();
            Type type =
                    getter != null && isNarrower ? getter.getGenericReturnType() : setter.getGenericParameterTypes()[0];
            return new Property(name, type, reads, Members.open(setter));
        }
        if (field == null || Modifier.isFinal(field.getModifiers())) {
            throw refusal(name);
        }
        boolean getsField = getter != null && getter.getReturnType() == field.getType();
        Members.open(field);
        return new Property(
                name, field.getGenericType(), getter != null && getsField ? Members.open(getter) : field, field);
    }

    private Field field(String name) {
        Field field = fields.get(name);
        if (field == null) {
            throw refusal(name);
        }
        return field;
    }

    private OptionException refusal(String name) {
        return new OptionException("the property '" + name + "' of " + bean.getName()
                + " could not be read back; give it a setter of its getter's type, or make its field transient");
    }

    private @Nullable Method setterOf(String name, Class<?> type) {
        List<Method> named = setters.getOrDefault(name, List.of());
        return named.stream()
                .filter(setter -> setter.getParameterTypes()[0] == type)
                .findFirst()
                .or(() -> named.stream().filter(setter -> takes(setter, type)).findFirst())
                // A getter may wrap in an Optional what its setter takes bare.
                .orElse(type == Optional.class && named.size() == 1 ? named.get(0) : null);
    }

    private static boolean takes(Method setter, Class<?> type) {
        return Primitives.wrap(setter.getParameterTypes()[0]).isAssignableFrom(Primitives.wrap(type));
    }
}
