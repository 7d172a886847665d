package io.sluice.internal.data;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.sluice.DataException;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Empties and fills Java's optionals, buffers, arrays, collections and maps. */
final class Containers {
    private static final Map<Class<?>, Class<?>> ELEMENTS = Map.of(
            OptionalInt.class, int.class,
            OptionalLong.class, long.class,
            OptionalDouble.class, double.class,
            ShortBuffer.class, short.class,
            IntBuffer.class, int.class,
            LongBuffer.class, long.class,
            FloatBuffer.class, float.class,
            DoubleBuffer.class, double.class);

    /** For a declared interface, the first of these that implements it. */
    private static final List<Class<?>> USUAL = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            LinkedList.class,
            LinkedHashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class);

    private static final Set<Class<?>> WITH_FACTORIES =
            Set.of(EnumSet.class, EnumMap.class, ImmutableList.class, ImmutableSet.class, ImmutableMap.class);

    private Containers() {}

    /** The primitive that a class is made to hold, if it is such a class. */
    static @Nullable Class<?> elementOf(Class<?> type) {
        return ELEMENTS.get(type);
    }

    static boolean isPrimitiveOptional(Class<?> type) {
        return ELEMENTS.containsKey(type) && !Buffer.class.isAssignableFrom(type);
    }

    /** What an optional holds, or else the value itself. */
    static @Nullable Object unwrap(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.orElse(null);
        }
        if (value instanceof OptionalInt optional) {
            return optional.isPresent() ? optional.getAsInt() : null;
        }
        if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? optional.getAsLong() : null;
        }
        if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? optional.getAsDouble() : null;
        }
        return value;
    }

    static Object optional(Class<?> type, @Nullable Object value) {
        if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        }
        if (type == OptionalLong.class) {
            return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        }
        if (type == OptionalDouble.class) {
            return value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
        }
        return Optional.ofNullable(value);
    }

    /** An array of what lies between a buffer's position and its limit. The buffer does not move. */
    static Object remaining(Buffer buffer) {
        int from = buffer.position();
        int length = buffer.remaining();
        if (buffer instanceof ByteBuffer bytes) {
            byte[] array = new byte[length];
            bytes.get(from, array);
            return array;
        }
        if (buffer instanceof ShortBuffer shorts) {
            short[] array = new short[length];
            shorts.get(from, array);
            return array;
        }
        if (buffer instanceof IntBuffer ints) {
            int[] array = new int[length];
            ints.get(from, array);
            return array;
        }
        if (buffer instanceof LongBuffer longs) {
            long[] array = new long[length];
            longs.get(from, array);
            return array;
        }
        if (buffer instanceof FloatBuffer floats) {
            float[] array = new float[length];
            floats.get(from, array);
            return array;
        }
        double[] array = new double[length];
        ((DoubleBuffer) buffer).get(from, array);
        return array;
    }

    /** Whether {@link #list} or {@link #map} can make this class. */
    static boolean canMake(Class<?> type) {
        return type.isArray()
                || ELEMENTS.containsKey(type)
                || WITH_FACTORIES.contains(type)
                || implementationOf(type).isPresent();
    }

    private static Optional<Class<?>> implementationOf(Class<?> type) {
        boolean isFillable = (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                && !Modifier.isAbstract(type.getModifiers());
        return Stream.concat(
                        USUAL.stream().filter(type::isAssignableFrom),
                        Stream.of(type)
                                .filter(own -> isFillable
                                        && Arrays.stream(own.getConstructors())
                                                .anyMatch(made -> made.getParameterCount() == 0)))
                .findFirst();
    }

    @SuppressWarnings("unchecked") // Each element was converted to the declared element type.
    static Object list(JavaType type, List<@Nullable Object> elements) {
        Class<?> raw = type.raw();
        if (raw.isAssignableFrom(List.class)) {
            return Collections.unmodifiableList(elements);
        }
        if (raw.isArray() || ELEMENTS.containsKey(raw)) {
            Object array = Array.newInstance(type.element().raw(), elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, elements.get(i));
            }
            return raw.isArray() ? array : wrap(array);
        }
        Collection<@Nullable Object> filled;
        try {
            if (raw == ImmutableList.class || raw == ImmutableSet.class) {
                filled = raw == ImmutableList.class ? ImmutableList.copyOf(elements) : ImmutableSet.copyOf(elements);
            } else {
                filled = (Collection<@Nullable Object>) empty(type);
                filled.addAll(elements);
            }
        } catch (NullPointerException | ClassCastException e) {
            throw new DataException(type + " refuses an element of " + elements + "; declare a List", e);
        }
        if (filled.size() < elements.size()) {
            throw new DataException("the list repeats an element, which " + type + " would drop; declare a List");
        }
        return filled;
    }

    private static Object wrap(Object array) {
        if (array instanceof short[] shorts) {
            return ShortBuffer.wrap(shorts);
        }
        if (array instanceof int[] ints) {
            return IntBuffer.wrap(ints);
        }
        if (array instanceof long[] longs) {
            return LongBuffer.wrap(longs);
        }
        return array instanceof float[] floats ? FloatBuffer.wrap(floats) : DoubleBuffer.wrap((double[]) array);
    }

    @SuppressWarnings("unchecked") // Each entry was converted to the declared types.
    static Object map(JavaType type, Map<@Nullable Object, @Nullable Object> entries) {
        if (type.raw() == Map.class) {
            return Collections.unmodifiableMap(entries);
        }
        try {
            if (type.raw() == ImmutableMap.class) {
                return ImmutableMap.copyOf(entries);
            }
            Map<@Nullable Object, @Nullable Object> filled = (Map<@Nullable Object, @Nullable Object>) empty(type);
            filled.putAll(entries);
            return filled;
        } catch (NullPointerException | ClassCastException e) {
            throw new DataException(type + " refuses one of the entries; declare a Map", e);
        }
    }

    @SuppressWarnings("unchecked") // The type argument of these two is an enum.
    private static <E extends Enum<E>> Object empty(JavaType type) {
        if (type.raw() == EnumSet.class || type.raw() == EnumMap.class) {
            Class<E> constants = (Class<E>) type.key().raw();
            return type.raw() == EnumSet.class ? EnumSet.noneOf(constants) : new EnumMap<E, Object>(constants);
        }
        try {
            return implementationOf(type.raw())
                    .orElseThrow(() -> new DataException("cannot make " + type + "; declare a List, Set or Map"))
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new DataException("cannot make " + type + "; declare a List, Set or Map", e);
        }
    }
}
