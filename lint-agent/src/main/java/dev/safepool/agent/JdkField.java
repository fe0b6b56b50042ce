package dev.safepool.agent;

import java.lang.reflect.Field;

/** A private field in {@code java.util.concurrent}. On a JDK that lacks it, the error turns the agent off. */
final class JdkField {
    private final Field field;

    JdkField(String type, String name) {
        try {
            field = Class.forName("java.util.concurrent." + type).getDeclaredField(name);
            field.setAccessible(true);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(type + "." + name, missing);
        }
    }

    Object of(Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException refused) {
            throw new LinkageError(field.toString(), refused);
        }
    }
}
