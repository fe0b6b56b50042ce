package dev.safepool;

import java.util.concurrent.ThreadFactory;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a pool's threads come from. */
final class WorkerThreads {
    /** What {@code new Thread}, the default factory and a virtual-thread factory call a thread. */
    private static final Pattern JDK_NAME = Pattern.compile("Thread-\\d+|pool-\\d+-thread-\\d+|");

    private final NamedThreadFactory builtIn;
    private final boolean daemon;

    volatile ThreadFactory factory;

    WorkerThreads(String name, boolean daemon, @Nullable ThreadFactory factory) {
        this.builtIn = new NamedThreadFactory(name, daemon);
        this.daemon = daemon;
        this.factory = factory == null ? builtIn : factory;
    }

    /** Returns a thread that has not been started, or throws. */
    Thread create(Worker worker) {
        Watchdog.wake();
        Thread thread = (worker.isStandIn ? builtIn : factory).newThread(worker);
        if (thread == null) {
            throw new IllegalStateException("the thread factory returned null");
        }
        if (thread.getState() != Thread.State.NEW) {
            throw new IllegalThreadStateException("the thread factory returned a thread that was already started");
        }
        if (JDK_NAME.matcher(thread.getName()).matches()) {
            thread.setName(builtIn.nextName());
        }
        if (daemon) {
            thread.setDaemon(true);
        }
        return thread;
    }
}
