package dev.safepool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The list of live pools, and the one daemon thread that looks at them. It keeps no pool, thread or class loader alive. */
final class Watchdog {
    /*
     * Implementation overview
     *
     * Pools are held weakly, and the thread ends with the last of them. That is not enough where the
     * library is part of an application: the thread holds the class loader, and the loader a static
     * pool. There the thread also ends when every pool is at rest, and the next worker brings it back.
     *
     * Race: a pool may start a worker just after it was seen at rest. It counts that worker and then
     * calls wake(); the thread ends only if nobody has called since before its last round began.
     */

    private static final String THREAD_NAME = "safe-pool-watchdog";

    static final class Registration extends WeakReference<SafePool> {
        @GuardedBy("Watchdog.class")
        private @Nullable MBeanEntry mBean;

        private Registration(SafePool pool) {
            super(pool);
        }
    }

    @GuardedBy("Watchdog.class")
    private static final Set<Registration> registrations = new LinkedHashSet<>();

    /** Those that were built too early to start the MBean server. */
    @GuardedBy("Watchdog.class")
    private static final Set<Registration> awaitingMBeanServer = new LinkedHashSet<>();

    @GuardedBy("Watchdog.class")
    private static @Nullable Thread thread;

    /** Whether a pool has been added, or has started a worker, since the present round began. */
    @GuardedBy("Watchdog.class")
    private static boolean stirred;

    private Watchdog() {}

    /** Returns the pool, which works even if it cannot be watched. */
    static <P extends SafePool> P watch(P pool) {
        Registration registration = new Registration(pool);
        pool.engine.monitor.registration = registration;
        try {
            add(registration, pool.engine.monitor.periodNanos);
        } catch (RuntimeException | Error failure) {
            pool.engine.log.failure(Fault.WATCHDOG, failure);
        }
        try {
            if (Host.wantsMBeans()) {
                if (Host.isTooEarlyForMBeanServer()) {
                    postponeMBean(registration);
                } else {
                    registerPostponedMBeans();
                    registerMBean(registration);
                }
            }
        } catch (NoClassDefFoundError | SecurityException noJmxForUs) {
            // There is nobody to show it to.
        } catch (RuntimeException | LinkageError failure) {
            pool.engine.log.failure(Fault.MBEAN, failure);
        }
        return pool;
    }

    /** Called before a worker's thread is made. It never throws. */
    static void wake() {
        try {
            if (Host.MAY_UNLOAD_LIBRARY) {
                keepWatching();
            }
        } catch (RuntimeException | Error noThreadNow) {
            // The worker matters more, and the next one tries again.
        }
    }

    private static synchronized void add(Registration registration, long periodNanos) {
        registrations.add(registration);
        if (periodNanos < PoolMonitor.LONGEST_PERIOD_NANOS) {
            LockSupport.unpark(thread);
        }
        keepWatching();
    }

    private static synchronized void keepWatching() {
        stirred = true;
        if (thread == null && !registrations.isEmpty()) {
            Thread started = DetachedThreads.create(THREAD_NAME, Watchdog::run);
            started.start();
            thread = started;
        }
    }

    static void forget(Registration registration) {
        MBeanEntry mBean;
        synchronized (Watchdog.class) {
            if (registrations.remove(registration) && registrations.isEmpty()) {
                LockSupport.unpark(thread);
            }
            awaitingMBeanServer.remove(registration);
            mBean = registration.mBean;
            registration.mBean = null;
        }
        if (mBean != null) {
            mBean.unregister();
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

    // MBeans

    private static synchronized void postponeMBean(Registration registration) {
        if (registrations.contains(registration)) {
            awaitingMBeanServer.add(registration);
        }
    }

    private static synchronized boolean anyMBeanIsPostponed() {
        return !awaitingMBeanServer.isEmpty();
    }

    private static synchronized List<Registration> takePostponed() {
        List<Registration> postponed = new ArrayList<>(awaitingMBeanServer);
        awaitingMBeanServer.clear();
        return postponed;
    }

    private static void registerPostponedMBeans() {
        for (Registration registration : takePostponed()) {
            registerMBean(registration);
        }
    }

    private static void registerMBean(Registration registration) {
        SafePool pool = registration.get();
        if (pool == null) {
            return;
        }
        try {
            MBeanEntry mBean = MBeanEntry.register(pool.engine.name, registration);
            if (!keep(mBean, registration)) {
                mBean.unregister(); // The pool has terminated meanwhile.
            }
        } catch (SecurityException mayNotRegister) {
            // The policy's author wants it so.
        } catch (Exception | LinkageError failure) {
            pool.engine.log.failure(Fault.MBEAN, failure);
        }
    }

    private static synchronized boolean keep(MBeanEntry mBean, Registration registration) {
        boolean live = registrations.contains(registration);
        registration.mBean = live ? mBean : null;
        return live;
    }

    // The thread

    private static void run() {
        for (long pause = 0; ; ) {
            try {
                Thread.interrupted(); // Only the pools decide when it ends.
                LockSupport.parkNanos(pause);
                pause = PoolMonitor.LONGEST_PERIOD_NANOS;
                List<Registration> all = beginRound();
                for (Registration registration : all) {
                    pause = Math.min(pause, look(registration));
                }
                pause = PoolMonitor.uneven(pause, ThreadLocalRandom.current());
                if (anyMBeanIsPostponed() && Host.hasMBeanServer()) {
                    registerPostponedMBeans();
                }
                if ((all.isEmpty() || (Host.MAY_UNLOAD_LIBRARY && settleIfAtRest())) && endUnlessStirred()) {
                    return;
                }
            } catch (Throwable heapIsFull) {
                // The next round may find room.
            }
        }
    }

    private static synchronized List<Registration> beginRound() {
        stirred = false;
        return new ArrayList<>(registrations);
    }

    private static synchronized boolean endUnlessStirred() {
        if (!stirred) {
            thread = null;
        }
        return !stirred;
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

    private static boolean settleIfAtRest() {
        List<SafePool> pools = pools();
        for (SafePool pool : pools) {
            if (!pool.engine.monitor.isAtRest()) {
                return false;
            }
        }
        for (SafePool pool : pools) {
            pool.engine.monitor.settle(System.nanoTime());
        }
        return true;
    }
}
