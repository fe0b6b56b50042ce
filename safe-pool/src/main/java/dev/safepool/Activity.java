package dev.safepool;

import com.google.errorprone.annotations.Immutable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a pool's busy workers were doing at one moment. */
@Immutable
final class Activity {
    static final Activity NONE = new Activity(0, 0, null, new long[0]);

    /** What a thread that the JVM calls runnable is really doing. */
    enum Doing {
        COMPUTING,
        /** In a call of the system, such as a read from a socket. */
        WAITING,
        /** In a native library, or its stack may not be read. */
        UNKNOWN
    }

    final int busy;

    /** Those of the busy that neither sleep nor wait for a lock. That includes those that wait for a core. */
    final int runnable;

    /** What one of the runnable was doing, if one was examined. */
    final @Nullable Doing example;

    @SuppressWarnings("Immutable") // Never written, and never handed out.
    private final long[] taskAges;

    /** @param taskAges in nanoseconds, for how long at least each of the longer tasks has been running */
    Activity(int busy, int runnable, @Nullable Doing example, long[] taskAges) {
        this.busy = busy;
        this.runnable = runnable;
        this.example = example;
        this.taskAges = taskAges;
    }

    int tasksOlderThan(long nanos) {
        return (int) Arrays.stream(taskAges).filter(age -> age > nanos).count();
    }

    /** Only the latest ages matter, and a minute of them would be much to keep. */
    Activity withoutAges() {
        return taskAges.length == 0 ? this : new Activity(busy, runnable, example, NONE.taskAges);
    }
}
