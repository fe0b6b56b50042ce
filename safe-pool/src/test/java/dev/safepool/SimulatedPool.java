package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.Random;

/** A pool in virtual time, on a machine with few cores. It feeds a real {@link History}, as workers and watchdog do. */
final class SimulatedPool {
    static final int CORES = 2;
    static final int STEP_MILLIS = 5;

    /** Tasks compute, sharing the cores, and then wait. */
    static final class Task {
        double computeMillis;
        double waitMillis;
        long startedAt;

        Task(double computeMillis, double waitMillis) {
            this.computeMillis = computeMillis;
            this.waitMillis = waitMillis;
        }
    }

    interface Source {
        /** The tasks that come in the step that begins at this time. */
        List<Task> at(int millis, Random random);
    }

    private final int threads;
    private final int capacity;
    private final History history = new History(0);
    private final List<Task> running = new ArrayList<>();
    private final Queue<Task> queue = new ArrayDeque<>();
    private long now;
    private long completed;
    private long refused;
    private int peakQueueSize;

    SimulatedPool(int threads, int capacity) {
        this.threads = threads;
        this.capacity = capacity;
    }

    SimulatedPool run(Source source, int seconds, long seed) {
        Random random = new Random(seed);
        Random watchdog = new Random(random.nextLong());
        long nextLook = MILLISECONDS.toNanos(watchdog.nextInt(1_000));
        for (int millis = 0; millis < seconds * 1_000; millis += STEP_MILLIS) {
            source.at(millis, random).forEach(this::submit);
            now += MILLISECONDS.toNanos(STEP_MILLIS);
            work();
            if (now >= nextLook) {
                nextLook = now + PoolMonitor.uneven(PoolMonitor.LONGEST_PERIOD_NANOS, watchdog);
                history.advance(reading(), activity(), now);
            }
        }
        return this;
    }

    long refused() {
        return refused;
    }

    SizingAdvice advice() {
        return new Advisor(reading(), history.upTo(reading(), now), threads, capacity, false, CORES).advise(false);
    }

    private void submit(Task task) {
        if (running.size() < threads) {
            start(task);
        } else if (queue.size() < capacity) {
            queue.add(task);
            peakQueueSize = Math.max(peakQueueSize, queue.size());
        } else {
            refused++;
        }
    }

    private void start(Task task) {
        task.startedAt = now;
        running.add(task);
    }

    private void work() {
        double computed = STEP_MILLIS * Math.min(1, (double) CORES / computing());
        for (Iterator<Task> tasks = running.iterator(); tasks.hasNext(); ) {
            Task task = tasks.next();
            if (task.computeMillis > 0) {
                task.computeMillis -= computed;
            } else {
                task.waitMillis -= STEP_MILLIS;
            }
            if (task.computeMillis <= 0 && task.waitMillis <= 0) {
                tasks.remove();
                completed++;
                history.recordRunTime(now - task.startedAt, 1, now);
            }
        }
        while (running.size() < threads && !queue.isEmpty()) {
            start(queue.remove());
        }
    }

    private int computing() {
        int count = 0;
        for (Task task : running) {
            count += task.computeMillis > 0 ? 1 : 0;
        }
        return count;
    }

    private Reading reading() {
        return new Reading(completed, 0, refused, 0, running.size(), queue.size(), queue.size(), peakQueueSize);
    }

    private Activity activity() {
        long[] ages = running.stream().mapToLong(task -> now - task.startedAt).toArray();
        return new Activity(running.size(), computing(), computing() > 0 ? Activity.Doing.COMPUTING : null, ages);
    }
}
