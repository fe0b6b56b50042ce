package dev.safepool.spring;

import dev.safepool.NamedTask;
import java.util.function.Supplier;

/** A task with the name that reports give it, which is worked out only for a report. */
final class Labelled implements Runnable, NamedTask {
    private final Runnable task;
    private final Supplier<String> name;

    Labelled(Runnable task, Supplier<String> name) {
        this.task = task;
        this.name = name;
    }

    @Override
    public void run() {
        task.run();
    }

    @Override
    public String taskName() {
        return name.get();
    }

    @Override
    public String toString() {
        return task.toString();
    }
}
