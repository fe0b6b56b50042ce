package dev.safepool.spring;

import java.lang.reflect.Constructor;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.ClassUtils;

/**
 * Keeps a submitter's inheritable thread-locals out of the worker that its task happens to start, where every later task
 * would find them. A factory cannot be told not to inherit, so it is called on a thread that has nothing to pass on.
 */
final class CleanThreads {
    private static final String MAKER = "safe-pool-thread-maker";

    private static final @Nullable Constructor<Thread> SINCE_JAVA_9 = ClassUtils.getConstructorIfAvailable(
            Thread.class, ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class);

    private CleanThreads() {}

    static ThreadFactory from(ThreadFactory factory) {
        return worker -> CompletableFuture.supplyAsync(
                        () -> factory.newThread(worker),
                        making -> inheritingNothing(making, MAKER).start())
                .join();
    }

    static Thread inheritingNothing(Runnable body, String name) {
        if (SINCE_JAVA_9 != null) {
            Thread thread =
                    BeanUtils.instantiateClass(SINCE_JAVA_9, null, body, name, 0L, /* inheritThreadLocals */ false);
            // Newer JDKs withhold the class loader too, which tasks need to find the application's classes.
            thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
            return thread;
        }
        Thread thread = new Thread(body, name);
        new DirectFieldAccessor(thread).setPropertyValue("inheritableThreadLocals", null);
        return thread;
    }
}
