package io.sluice.internal.data;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Primitives;
import com.google.common.reflect.TypeToken;
import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Row;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A type as Java source declares it, with its type arguments resolved. */
final class JavaType {
    /** How its values are laid out. */
    enum Form {
        SCALAR,
        OPTIONAL,
        /** An array, a collection or a buffer. */
        LIST,
        MAP,
        /** A record or a JavaBean. */
        RECORD,
        ROW,
        /** {@code Object}, a type variable or an interface: only a value tells what it holds. */
        OPEN,
        UNSUPPORTED
    }

    /** A component of a record, or a property of a bean, which also has a setter. */
    record Component(
            String name,
            String snakeCase,
            Member getter,
            @Nullable Member setter,
            JavaType type) {}

    private static final ClassValue<JavaType> OF_CLASS = new ClassValue<>() {
        @Override
        protected JavaType computeValue(Class<?> type) {
            return new JavaType(type, type);
        }
    };

    private final java.lang.reflect.Type generic;
    private final Class<?> raw;
    private final Class<?> boxed;
    private final Form form;

    // These are found at first use, since a record may contain itself.
    private final Supplier<List<JavaType>> arguments = Suppliers.memoize(this::findArguments);
    private final Supplier<List<Component>> components = Suppliers.memoize(this::findComponents);
    private final Supplier<Constructor<?>> constructor = Suppliers.memoize(this::findConstructor);
    private final Binders binders = new Binders(this);

    private JavaType(java.lang.reflect.Type generic, Class<?> raw) {
        this.generic = generic;
        this.raw = raw;
        boxed = Primitives.wrap(raw);
        form = formOf(boxed);
    }

    static JavaType of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** The type that a caller names for whole rows. */
    static JavaType ofRows(Class<?> type) {
        JavaType found = of(type);
        if (found.form != Form.RECORD) {
            throw new OptionException(
                    type.getName() + " is neither a record nor a JavaBean, which is a top-level or static"
                            + " class with a constructor without parameters, and getters and setters");
        }
        return found;
    }

    private static JavaType of(TypeToken<?> token) {
        return token.getType() instanceof Class<?> plain
                ? of(plain)
                : new JavaType(token.getType(), token.getRawType());
    }

    private static Form formOf(Class<?> type) {
        if (JavaTypes.declaredBy(type) != null) {
            return Form.SCALAR;
        }
        if (type == Optional.class || Containers.isPrimitiveOptional(type)) {
            return Form.OPTIONAL;
        }
        if (type.isRecord()) {
            return Form.RECORD;
        }
        if (type == Row.class) {
            return Form.ROW;
        }
        if (Map.class.isAssignableFrom(type)) {
            return Form.MAP;
        }
        if (type.isArray()
                || Containers.elementOf(type) != null
                || (Iterable.class.isAssignableFrom(type) && !Path.class.isAssignableFrom(type))) {
            return Form.LIST;
        }
        if (Beans.isBean(type)) {
            return Form.RECORD;
        }
        boolean isOpen = type == Object.class || Modifier.isAbstract(type.getModifiers());
        return isOpen && !type.isSealed() ? Form.OPEN : Form.UNSUPPORTED;
    }

    Form form() {
        return form;
    }

    Class<?> raw() {
        return raw;
    }

    /** The class of its values, which for a primitive is its wrapper. */
    Class<?> boxed() {
        return boxed;
    }

    /** What an optional or a list holds, or a map's values. */
    JavaType element() {
        List<JavaType> all = arguments.get();
        return all.get(all.size() - 1);
    }

    JavaType key() {
        return arguments.get().get(0);
    }

    /** What an optional holds, or else this type. */
    JavaType present() {
        return form == Form.OPTIONAL ? element() : this;
    }

    List<Component> components() {
        return components.get();
    }

    Constructor<?> constructor() {
        return constructor.get();
    }

    Binder binderOf(List<Field> fields) {
        return binders.of(fields);
    }

    private List<JavaType> findArguments() {
        Class<?> fixed = Containers.elementOf(raw);
        if (fixed != null) {
            return List.of(of(fixed));
        }
        TypeToken<?> token = TypeToken.of(generic);
        if (raw.isArray()) {
            return List.of(of(requireNonNull(token.getComponentType())));
        }
        Class<?> declaring = form == Form.MAP ? Map.class : form == Form.LIST ? Iterable.class : Optional.class;
        return Arrays.stream(declaring.getTypeParameters())
                .map(parameter -> of(token.resolveType(parameter)))
                .toList();
    }

    private List<Component> findComponents() {
        if (!raw.isRecord()) {
            return Beans.propertiesOf(raw).stream()
                    .map(part -> component(part.name(), part.type(), part.getter(), part.setter()))
                    .toList();
        }
        return Arrays.stream(raw.getRecordComponents())
                .map(part -> component(part.getName(), part.getGenericType(), Members.open(part.getAccessor()), null))
                .toList();
    }

    private Component component(String name, java.lang.reflect.Type declared, Member getter, @Nullable Member setter) {
        JavaType type = declared instanceof Class<?> plain
                ? of(plain)
                : of(TypeToken.of(generic).resolveType(declared));
        return new Component(name, Records.snakeCase(name), getter, setter, type);
    }

    private Constructor<?> findConstructor() {
        Class<?>[] parameters = raw.isRecord()
                ? Arrays.stream(raw.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new)
                : new Class<?>[0];
        try {
            return Members.open(raw.getDeclaredConstructor(parameters));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("cannot construct " + raw, e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JavaType that && generic.equals(that.generic);
    }

    @Override
    public int hashCode() {
        return raw.hashCode();
    }

    @Override
    public String toString() {
        return raw.getSimpleName();
    }
}
