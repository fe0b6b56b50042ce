package dev.safepool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes one pool's reports to its listener, in order, on a thread that lives only while there are any. So a listener that
 * blocks holds up nothing but its own later reports.
 */
final class ReportCourier {
    private static final String THREAD_NAME = "safe-pool-reports";
    private static final int MOST_WAITING = 16;

    private final Engine engine;

    @GuardedBy("this")
    private final Queue<Consumer<PoolListener>> waiting = new ArrayDeque<>();

    @GuardedBy("this")
    private boolean underWay;

    ReportCourier(Engine engine) {
        this.engine = engine;
    }

    /** Keeps a report for {@link #dispatch}. */
    void post(Consumer<PoolListener> report) {
        if (engine.runner.hasListener() && addDisplacingOldest(report)) {
            engine.log.warnOf(Fault.LISTENER_BEHIND);
        }
    }

    private synchronized boolean addDisplacingOldest(Consumer<PoolListener> report) {
        waiting.add(report);
        return waiting.size() > MOST_WAITING && waiting.poll() != null;
    }

    /** Starts the thread if it is needed. If that throws, the reports wait for the next call. */
    synchronized void dispatch() {
        if (!underWay && !waiting.isEmpty()) {
            DetachedThreads.create(THREAD_NAME, this::deliverAll).start();
            underWay = true;
        }
    }

    synchronized boolean isIdle() {
        return !underWay && waiting.isEmpty();
    }

    private void deliverAll() {
        for (Consumer<PoolListener> report; (report = nextOrEnd()) != null; ) {
            Thread.interrupted(); // What one call left set is not meant for the next.
            engine.runner.report(report);
        }
    }

    private synchronized @Nullable Consumer<PoolListener> nextOrEnd() {
        underWay = !waiting.isEmpty();
        return waiting.poll();
    }
}
