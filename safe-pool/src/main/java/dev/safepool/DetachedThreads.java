package dev.safepool;

import java.lang.reflect.Field;
import java.security.AccessController;
import java.security.PrivilegedAction;

/**
 * Makes the library's own daemon threads. A new thread inherits four things that can each hold its maker's class loader.
 * These are given none of them, as far as a security manager allows.
 */
final class DetachedThreads {
    private DetachedThreads() {}

    @SuppressWarnings("removal") // Up to Java 23, a thread records the protection domains on its maker's stack.
    static Thread create(String name, Runnable body) {
        return AccessController.doPrivileged((PrivilegedAction<Thread>) () -> {
            Thread thread = withoutThreadLocals(outermostGroup(), body, name);
            thread.setDaemon(true);
            try {
                thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            } catch (SecurityException mayNotSet) {
                // It holds its maker's until it ends.
            }
            return thread;
        });
    }

    private static ThreadGroup outermostGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        try {
            while (group.getParent() != null) {
                group = group.getParent();
            }
        } catch (SecurityException mayNotGoFurther) {
            // The outermost that it may use will do.
        }
        return group;
    }

    private static Thread withoutThreadLocals(ThreadGroup group, Runnable body, String name) {
        try {
            return Thread.class
                    .getConstructor(ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class)
                    .newInstance(group, body, name, 0L, /* inheritThreadLocals */ false);
        } catch (ReflectiveOperationException java8) {
            Thread thread = new Thread(group, body, name);
            try {
                Field inherited = Thread.class.getDeclaredField("inheritableThreadLocals");
                inherited.setAccessible(true);
                inherited.set(thread, null);
            } catch (ReflectiveOperationException | SecurityException notOpenJdk) {
                // It holds them until it ends.
            }
            return thread;
        }
    }
}
