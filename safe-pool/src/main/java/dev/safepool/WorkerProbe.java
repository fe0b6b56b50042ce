package dev.safepool;

import dev.safepool.Activity.Doing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a pool's workers from outside, to tell computing from waiting. It goes by thread states and not by processor
 * time, by which a thread that waits for a core would seem to wait for I/O. Virtual threads have states too, and reading
 * them needs no module but {@code java.base}. Only the watchdog calls it.
 */
final class WorkerProbe {
    /** Reading a stack may pause the whole JVM for a moment, so a pool with threads to spare is seldom asked. */
    private static final int PROBES_PER_STACK_WITH_SPARE_THREADS = 5;

    private static final Pattern WAITING_NATIVE = Pattern.compile("(java\\.(io|net)|sun\\.nio|jdk\\.net)\\..*"
            + "|java\\.lang\\.\\w*Process\\w*\\..*|(java|jdk|sun)\\..*\\.(park|sleep|wait)\\w*");
    private static final Pattern JDK_NATIVE = Pattern.compile("(java|jdk|sun)\\..*");

    /** One run of a task, told from the next by how many its worker had completed. */
    private static final class Run {
        final long number;
        final long firstSeenAt;

        Run(long number, long firstSeenAt) {
            this.number = number;
            this.firstSeenAt = firstSeenAt;
        }
    }

    private final Workers workers;
    private Map<Worker, Run> runs = new HashMap<>();
    private int probesUntilStack;

    WorkerProbe(Workers workers) {
        this.workers = workers;
    }

    Activity probe(long now) {
        Map<Worker, Run> current = new HashMap<>();
        List<Thread> runnable = new ArrayList<>();
        for (Worker worker : workers.all()) {
            Thread thread = worker.workingThread();
            if (thread == null || IdleWorkers.isIdle(worker)) {
                continue;
            }
            Run run = runs.get(worker);
            long number = worker.completed();
            current.put(worker, run != null && run.number == number ? run : new Run(number, now));
            if (thread.getState() == Thread.State.RUNNABLE) {
                runnable.add(thread);
            }
        }
        runs = current;
        if (current.isEmpty()) {
            return Activity.NONE;
        }
        long[] ages = new long[current.size()];
        int aged = 0;
        for (Run run : current.values()) {
            if (run.firstSeenAt != now) {
                ages[aged++] = now - run.firstSeenAt;
            }
        }
        boolean noneSpare = current.size() >= workers.size();
        return new Activity(current.size(), runnable.size(), example(runnable, noneSpare), Arrays.copyOf(ages, aged));
    }

    private @Nullable Doing example(List<Thread> runnable, boolean noneSpare) {
        if (runnable.isEmpty() || (!noneSpare && --probesUntilStack > 0)) {
            return null;
        }
        probesUntilStack = PROBES_PER_STACK_WITH_SPARE_THREADS;
        try {
            StackTraceElement[] stack = runnable.get(ThreadLocalRandom.current().nextInt(runnable.size()))
                    .getStackTrace();
            return stack.length == 0 ? null : doingAt(stack[0]);
        } catch (SecurityException mayNotRead) {
            return Doing.UNKNOWN;
        }
    }

    static Doing doingAt(StackTraceElement top) {
        if (!top.isNativeMethod()) {
            return Doing.COMPUTING;
        }
        String method = top.getClassName() + "." + top.getMethodName();
        if (WAITING_NATIVE.matcher(method).matches()) {
            return Doing.WAITING;
        }
        return JDK_NATIVE.matcher(method).matches() ? Doing.COMPUTING : Doing.UNKNOWN;
    }
}
