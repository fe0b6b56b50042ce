package dev.safepool.spring;

import static java.util.Objects.requireNonNull;

import dev.safepool.PoolBuilder;
import dev.safepool.PoolOptions;
import dev.safepool.SafePool;
import dev.safepool.SafeScheduler;
import dev.safepool.SchedulerBuilder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;

/** One pool, with what all of the starter's have in common: their threads, their tasks' context, and the way they stop. */
final class ManagedPool {
    /** What becomes of the tasks that have not begun when the context closes. */
    enum Backlog {
        CANCEL,
        /** Those that are due run. */
        RUN,
        /** Those that fall due within the grace run too. */
        RUN_WITH_TIMERS
    }

    private static final Log log = LogFactory.getLog(ManagedPool.class);

    final String name;
    private final long graceNanos;
    private final Backlog backlog;
    private final PoolLifecycle lifecycle;
    private final TaskDecorator callerContext;
    private final Jobs jobs = new Jobs();
    private final ThreadLocal<Boolean> isWorker = new ThreadLocal<>();
    private final AtomicBoolean ended = new AtomicBoolean();
    private @Nullable SafePool pool;

    ManagedPool(String name, Duration grace, Backlog backlog, PoolLifecycle lifecycle, TaskDecorator callerContext) {
        this.name = name;
        this.graceNanos = TimeUnit.MILLISECONDS.toNanos(grace.toMillis());
        this.backlog = backlog;
        this.lifecycle = lifecycle;
        this.callerContext = callerContext;
    }

    SafePool build(PoolBuilder builder, ThreadFactory threads, TaskDecorator decorator) {
        return adopt(equip(builder, threads, decorator).build());
    }

    /** Each task gets a thread of its own from {@code perTask}, which inherits from its submitter. */
    SafePool build(PoolBuilder builder, ThreadFactory workers, ThreadFactory perTask, TaskDecorator decorator) {
        return build(builder.threadPerTask(marking(perTask)), workers, decorator);
    }

    ScheduledExecutorService build(SchedulerBuilder builder, ThreadFactory threads, TaskDecorator decorator) {
        // threadpool-lint:ignore UnboundedScheduler,UnnamedThreads every task goes to the scheduler that it is given
        return new SchedulerAdapter(
                adopt(equip(builder, threads, decorator).listener(jobs).build()), jobs);
    }

    private <B extends PoolOptions<B>> B equip(B builder, ThreadFactory threads, TaskDecorator decorator) {
        return builder.threadFactory(CleanThreads.from(marking(threads)))
                .decorate(task -> AsyncCalls.named(callerContext.decorate(decorator.decorate(task))));
    }

    private ThreadFactory marking(ThreadFactory threads) {
        return worker -> threads.newThread(() -> {
            isWorker.set(true);
            worker.run();
        });
    }

    private <P extends SafePool> P adopt(P built) {
        pool = built;
        lifecycle.add(this);
        return built;
    }

    SafePool pool() {
        return requireNonNull(pool);
    }

    void setPaused(boolean paused) {
        jobs.setPaused(paused);
    }

    void beginClosing() {
        jobs.cancelRecurring();
        jobs.setPaused(false);
        if (backlog == Backlog.CANCEL) {
            cancelWaiting(task -> true, "as await-termination is false");
        }
    }

    long graceLeft(long elapsedNanos) {
        return Math.max(0, graceNanos - elapsedNanos);
    }

    /** Whether it has work that is worth waiting for. A task that is itself stopping the context is not. */
    boolean isBusy(long elapsedNanos) {
        boolean hasWaiting =
                !jobs.isPaused() && pool().getQueue().stream().anyMatch(task -> isAwaited(task, elapsedNanos));
        return !ended.get() && (hasWaiting || pool().getActiveCount() > jobs.held() + (isWorker.get() == null ? 0 : 1));
    }

    private boolean isAwaited(Runnable task, long elapsedNanos) {
        long horizon = backlog == Backlog.RUN_WITH_TIMERS ? graceLeft(elapsedNanos) : 0;
        return !(pool instanceof SafeScheduler && task instanceof Delayed)
                || ((Delayed) task).getDelay(TimeUnit.NANOSECONDS) <= horizon;
    }

    /** Refuses new tasks, waits for the rest of the grace, and then interrupts and cancels. */
    void end(long elapsedNanos) {
        if (ended.getAndSet(true)) {
            return;
        }
        pool().shutdown();
        cancelWaiting(task -> !isAwaited(task, elapsedNanos), "that were not yet due");
        List<Runnable> neverRan = pool().shutdownGracefully(Duration.ofNanos(graceLeft(elapsedNanos)));
        neverRan.forEach(ManagedPool::cancel);
        if (!neverRan.isEmpty() || pool().getActiveCount() > (isWorker.get() == null ? 0 : 1)) {
            log.warn("Pool \"" + name + "\" did not finish within its grace of "
                    + TimeUnit.NANOSECONDS.toMillis(graceNanos)
                    + " ms. It has interrupted its workers, and given up tasks that never ran: " + neverRan.size());
        }
    }

    /** Interrupts and cancels at once, as Spring does with its own executors. */
    void abort() {
        if (ended.getAndSet(true)) {
            return;
        }
        List<Runnable> neverRan = pool().shutdownNow();
        neverRan.forEach(ManagedPool::cancel);
        if (!neverRan.isEmpty()) {
            log.warn("Pool \"" + name + "\" has given up waiting tasks, as the application failed to start: "
                    + neverRan.size());
        }
    }

    private void cancelWaiting(Predicate<Runnable> which, String why) {
        int cancelled = 0;
        for (Runnable task : pool().getQueue().toArray(new Runnable[0])) {
            if (which.test(task) && pool().remove(task)) {
                cancel(task);
                cancelled++;
            }
        }
        if (cancelled > 0) {
            log.warn("Pool \"" + name + "\" is closing, and has given up waiting tasks " + why + ": " + cancelled);
        }
    }

    private static void cancel(Runnable task) {
        if (task instanceof Future) {
            ((Future<?>) task).cancel(false);
        }
    }
}
