package dev.safepool.spring;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Drains a context's pools when it stops, and ends them when it is destroyed.
 *
 * <p>They drain together and go on accepting meanwhile, since a task that is being drained may hand work to any of them.
 */
final class PoolLifecycle implements SmartLifecycle, ApplicationListener<ContextClosedEvent>, DisposableBean {
    static final String BEAN_NAME = "safePoolLifecycle";

    /** After the web server and the message listeners, and just before Spring's own executors, which a task may still need. */
    private static final int PHASE = Integer.MAX_VALUE / 2 + 1;

    private static final long LOOK_EVERY_MILLIS = 10;

    private final ApplicationContext context;
    private final List<ManagedPool> pools = new CopyOnWriteArrayList<>();
    private volatile boolean hasStarted;
    private volatile boolean running;
    private volatile boolean closing;

    /** How much of the grace the last stop has used. */
    private volatile long drainedNanos;

    PoolLifecycle(ApplicationContext context) {
        this.context = context;
        LogBridge.acquire();
    }

    void add(ManagedPool pool) {
        pools.add(0, pool);
    }

    /** The newest first: an executor that is initialized again has a new pool under its old name. */
    List<ManagedPool> pools() {
        return pools;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void start() {
        pools.forEach(pool -> pool.setPaused(false));
        drainedNanos = 0;
        running = true;
        hasStarted = true;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void onApplicationEvent(ContextClosedEvent event) {
        if (event.getApplicationContext() != context) {
            return; // A child's event comes here too.
        } else if (!hasStarted) {
            abort();
        }
        closing = true;
    }

    /** A context that only stops may start again, so its jobs are held and its pools live on. */
    @Override
    public void stop() {
        running = false;
        pools.forEach(closing ? ManagedPool::beginClosing : pool -> pool.setPaused(true));
        drainedNanos = drain(0);
    }

    boolean isClosing() {
        return closing;
    }

    /** The context has failed to start, and its beans are about to be destroyed. */
    void abort() {
        closing = true;
        pools.forEach(ManagedPool::abort);
    }

    /** Beans may have submitted work while they were destroyed. */
    @Override
    public void destroy() {
        if (!closing) {
            abort();
        }
        long used = drainedNanos;
        pools.forEach(ManagedPool::beginClosing);
        long start = System.nanoTime() - used;
        drain(used);
        pools.forEach(pool -> pool.end(System.nanoTime() - start));
        LogBridge.release();
    }

    /** Waits until every pool is idle or out of grace, and returns how much of the grace is then used. */
    @CanIgnoreReturnValue
    private long drain(long usedNanos) {
        long start = System.nanoTime() - usedNanos;
        try {
            // A task on its way between queue and worker, or between two pools, shows in the next look.
            for (long completed = -1; ; Thread.sleep(LOOK_EVERY_MILLIS)) {
                long before = completed;
                boolean busy = false;
                completed = 0;
                for (ManagedPool pool : pools) {
                    long elapsed = System.nanoTime() - start;
                    if (pool.graceLeft(elapsed) > 0) {
                        busy |= pool.isBusy(elapsed);
                        completed += pool.pool().getCompletedTaskCount();
                    } else if (closing) {
                        pool.end(elapsed); // Before the beans that its tasks use are destroyed.
                    }
                }
                if (!busy && completed == before) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return System.nanoTime() - start;
    }
}
