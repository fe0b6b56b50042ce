package dev.safepool.lint.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.syntax.SizeLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Threads with stacks deep enough for any expression that the size limits let through. */
final class AnalysisThreads implements AutoCloseable {
    private final int count;
    private final ExecutorService pool;

    AnalysisThreads(int count) {
        this.count = count;
        this.pool = new ThreadPoolExecutor(count, count, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(count), task -> {
            Thread thread = new Thread(null, task, "threadpool-lint", SizeLimits.STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Runs the action for each number below the total, and returns when all are done. */
    void forEach(int total, String stage, Progress progress, IntConsumer action) {
        AtomicInteger next = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        List<Future<?>> shares = new ArrayList<>();
        for (int worker = 0; worker < count; worker++) {
            shares.add(pool.submit(() -> {
                for (int item = next.getAndIncrement(); item < total; item = next.getAndIncrement()) {
                    action.accept(item);
                    progress.advanced(stage, done.incrementAndGet(), total);
                }
            }));
        }
        shares.forEach(AnalysisThreads::await);
    }

    <T> T call(Callable<T> work) {
        return await(pool.submit(work));
    }

    @CanIgnoreReturnValue
    private static <T> T await(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the check was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(String.valueOf(e.getCause()), e.getCause());
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
