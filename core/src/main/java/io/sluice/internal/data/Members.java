package io.sluice.internal.data;

import io.sluice.OptionException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reaches the constructors, methods and fields of a user's classes. */
final class Members {
    private Members() {}

    /** Refuses a member that its module keeps closed. */
    static <M extends AccessibleObject & Member> M open(M member) {
        if (member.trySetAccessible()) {
            return member;
        }
        Class<?> owner = member.getDeclaringClass();
        Module own = Members.class.getModule();
        throw new OptionException("cannot bind " + owner.getName() + ", whose package is closed; add 'opens "
                + owner.getPackageName() + (own.isNamed() ? " to " + own.getName() : "")
                + ";' to the module-info.java of " + owner.getModule().getName());
    }

    /** Calls a getter, or reads a field. */
    static @Nullable Object get(Member getter, Object owner) throws ReflectiveOperationException {
        return getter instanceof Method method ? method.invoke(owner) : ((Field) getter).get(owner);
    }

    /** Calls a setter, or writes a field. */
    static void set(Member setter, Object owner, @Nullable Object value) throws ReflectiveOperationException {
        if (setter instanceof Method method) {
            method.invoke(owner, new @Nullable Object[] {value});
        } else {
            ((Field) setter).set(owner, value);
        }
    }

    /** The handle of an open constructor or setter, or one that writes an open field. */
    static MethodHandle handleOf(Member member) {
        try {
            if (member instanceof Field field) {
                return MethodHandles.lookup().unreflectSetter(field);
            }
            MethodHandle handle = member instanceof Method method
                    ? MethodHandles.lookup().unreflect(method)
                    : MethodHandles.lookup().unreflectConstructor((Constructor<?>) member);
            return handle.asFixedArity();
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("cannot call " + member, e);
        }
    }
}
