package dev.safepool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The list of live pools, and the one daemon thread that looks at them. It holds them weakly, takes nothing from the thread
 * that happened to start it, and ends when there are none. So it keeps no pool, thread or class loader alive.
 */
final class Watchdog {
    private static final String THREAD_NAME = "safe-pool-watchdog";

    /** Set to {@code false} where the platform's MBean server must not be started. */
    private static final String JMX_PROPERTY = "dev.safepool.jmx";

    static final class Registration extends WeakReference<SafePool> {
        private volatile @Nullable Runnable unregisterMBean;

        private Registration(SafePool pool) {
            super(pool);
        }
    }

    @GuardedBy("Watchdog.class")
    private static final Set<Registration> registrations = new LinkedHashSet<>();

    @GuardedBy("Watchdog.class")
    private static @Nullable Thread thread;

    private Watchdog() {}

    /** Returns the pool, which works even if it cannot be watched. */
    static <P extends SafePool> P watch(P pool) {
        Registration registration = new Registration(pool);
        pool.engine.monitor.registration = registration;
        try {
            if (!"false".equals(System.getProperty(JMX_PROPERTY))) {
                registration.unregisterMBean = PoolMBean.register(pool.engine.name, registration);
            }
        } catch (NoClassDefFoundError noJmxInThisRuntime) {
            // There is nobody to show it to.
        } catch (RuntimeException | LinkageError failure) {
            pool.engine.log.failure(Fault.MBEAN, failure);
        }
        try {
            add(registration, pool.engine.monitor.periodNanos);
        } catch (RuntimeException | Error failure) {
            pool.engine.log.failure(Fault.WATCHDOG, failure);
        }
        if (pool.isTerminated()) {
            forget(registration); // Its MBean has told someone of it already.
        }
        return pool;
    }

    private static synchronized void add(Registration registration, long periodNanos) {
        registrations.add(registration);
        if (thread == null) {
            Thread started = DetachedThreads.create(THREAD_NAME, Watchdog::run);
            started.start();
            thread = started;
        } else if (periodNanos < PoolMonitor.LONGEST_PERIOD_NANOS) {
            LockSupport.unpark(thread);
        }
    }

    static void forget(Registration registration) {
        Runnable unregisterMBean;
        synchronized (Watchdog.class) {
            if (registrations.remove(registration) && registrations.isEmpty()) {
                LockSupport.unpark(thread);
            }
            unregisterMBean = registration.unregisterMBean;
            registration.unregisterMBean = null;
        }
        if (unregisterMBean != null) {
            unregisterMBean.run();
        }
    }

    static synchronized List<SafePool> pools() {
        List<SafePool> pools = new ArrayList<>();
        for (Registration registration : registrations) {
            SafePool pool = registration.get();
            if (pool != null) {
                pools.add(pool);
            }
        }
        return pools;
    }

    private static void run() {
        for (long pause = 0; ; ) {
            try {
                Thread.interrupted(); // Only the end of the last pool ends it.
                LockSupport.parkNanos(pause);
                pause = PoolMonitor.LONGEST_PERIOD_NANOS;
                List<Registration> all = snapshotOrEnd();
                if (all.isEmpty()) {
                    return;
                }
                for (Registration registration : all) {
                    pause = Math.min(pause, look(registration));
                }
            } catch (Throwable heapIsFull) {
                // The next round may find room.
            }
        }
    }

    private static synchronized List<Registration> snapshotOrEnd() {
        List<Registration> all = new ArrayList<>(registrations);
        if (all.isEmpty()) {
            thread = null;
        }
        return all;
    }

    /** Returns when to look again. A method of its own, so that the sleeping thread's stack holds no pool. */
    private static long look(Registration registration) {
        SafePool pool = registration.get();
        if (pool == null) {
            forget(registration);
            return PoolMonitor.LONGEST_PERIOD_NANOS;
        }
        pool.engine.monitor.look(System.nanoTime());
        return pool.engine.monitor.periodNanos;
    }
}
