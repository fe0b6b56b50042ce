package dev.safepool;

import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;

/** A task for a pool whose queue is a delay queue. */
record DelayedTask(Delayed due, Runnable work) implements Runnable, Delayed {
    @Override
    public void run() {
        work.run();
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return due.getDelay(unit);
    }

    @Override
    public int compareTo(Delayed other) {
        return due.compareTo(((DelayedTask) other).due);
    }
}
