package dev.safepool;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Gives each task a thread of its own, for {@link PoolBuilder#threadPerTask}. The thread is made in the submitter's, since
 * that is when it inherits. A worker starts it and waits, and meanwhile the pool takes it for that worker: in stacks, in
 * deadlocks and in counts. Starting and joining publish what either has written.
 */
final class TaskThreads {
    private final Engine engine;
    private final ThreadFactory factory;
    private final Map<Thread, Worker> running = new ConcurrentHashMap<>();

    TaskThreads(Engine engine, ThreadFactory factory) {
        this.engine = engine;
        this.factory = factory;
    }

    Runnable wrap(Runnable task) {
        return new Wrapper(task);
    }

    @Nullable
    Worker workerBehind(Thread thread) {
        return running.get(thread);
    }

    final class Wrapper implements Runnable {
        final Runnable task;
        private final Thread thread;
        private @Nullable Throwable failure;

        private Wrapper(Runnable task) {
            this.task = task;
            this.thread = requireNonNull(factory.newThread(this::runAndKeepFailure), "the thread factory's result");
        }

        @Override
        public void run() {
            Worker worker = engine.workers.workerOn(Thread.currentThread());
            if (worker == null || worker.thread != Thread.currentThread()) {
                task.run(); // The submitter runs it, and has its own context.
                return;
            }
            boolean started;
            try {
                started = startFor(worker);
                if (started) {
                    join();
                }
            } finally {
                worker.taskThread = null;
                running.remove(thread);
            }
            if (!started) {
                task.run();
            } else if (failure != null) {
                TaskThreads.<RuntimeException>rethrow(failure);
            }
        }

        private boolean startFor(Worker worker) {
            try {
                thread.setName(Thread.currentThread().getName());
                running.put(thread, worker);
                worker.taskThread = thread;
                thread.start();
                return true;
            } catch (Throwable noThread) {
                engine.log.failure(Fault.THREAD_START, noThread);
                return false;
            }
        }

        /** An interrupt of the worker is meant for its task. */
        private void join() {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException | OutOfMemoryError interrupt) {
                    thread.interrupt();
                }
            }
        }

        private void runAndKeepFailure() {
            try {
                task.run();
            } catch (Throwable thrown) {
                failure = thrown;
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void rethrow(Throwable failure) throws T {
        throw (T) failure;
    }
}
