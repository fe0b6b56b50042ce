package dev.safepool.agent;

import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** The agent's threads. One looks and one writes, so that neither a slow disk nor a queue that blocks stops the other. */
final class Routine {
    private static final long LOOK_MILLIS = 100;

    /** With very many pools, the agent rests this many times as long as it looks, up to a second. */
    private static final int IDLE_FACTOR = 20;

    /** A longer delay means that the process was suspended, which is no wait of a task's. */
    private static final long LONGEST_DELAY_MILLIS = 1_000;

    private static final long EXIT_PATIENCE_MILLIS = 2_000;

    private final Recorder recorder;
    private final RecordingFile file;
    private final long everyMillis;
    private final Fuse fuse;
    private final Signal exiting = new Signal();
    private final Signal lookedLast = new Signal();
    private final Signal wroteLast = new Signal();

    private interface Job {
        void run() throws IOException;
    }

    Routine(Recorder recorder, RecordingFile file, long everyMillis, Fuse fuse) {
        this.recorder = recorder;
        this.file = file;
        this.everyMillis = everyMillis;
        this.fuse = fuse;
    }

    void start() {
        thread("look", "it cannot read the pools", this::look, lookedLast).start();
        thread("write", "it cannot write to " + file.folder, this::write, wroteLast)
                .start();
        Runtime.getRuntime().addShutdownHook(thread("exit", "it cannot finish", this::finish, exiting));
    }

    private void look() {
        long clock = 0;
        long pause = LOOK_MILLIS;
        long last = System.nanoTime();
        for (boolean isLast = false; !isLast && fuse.isIntact(); ) {
            isLast = exiting.await(pause);
            if (fuse.headroom.isThere()) {
                long began = System.nanoTime();
                clock += Math.min(TimeUnit.NANOSECONDS.toMillis(began - last), pause + LONGEST_DELAY_MILLIS);
                last = began;
                try {
                    recorder.look(clock);
                } catch (OutOfMemoryError noRoom) {
                    continue;
                }
                long took = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
                pause = Math.max(LOOK_MILLIS, Math.min(took * IDLE_FACTOR, LONGEST_DELAY_MILLIS));
            }
        }
    }

    /** It writes at once too, so that a folder that is of no use shows before the load, and not after it. */
    private void write() throws IOException {
        writeIfAble();
        while (!exiting.await(everyMillis)) {
            writeIfAble();
        }
        boolean unused = lookedLast.await(EXIT_PATIENCE_MILLIS);
        writeIfAble();
    }

    private void writeIfAble() throws IOException {
        try {
            if (fuse.isIntact() && fuse.headroom.isThere()) {
                file.write(recorder);
            }
        } catch (OutOfMemoryError noRoom) {
            // The last version stands until the next turn.
        }
    }

    private void finish() {
        exiting.give();
        boolean unused = wroteLast.await(2 * EXIT_PATIENCE_MILLIS);
        fuse.say();
    }

    /** A daemon outside the application's thread group, where it is not counted among the application's threads. */
    private Thread thread(String name, String onFault, Job job, Signal done) {
        Thread thread = new Thread(
                Thread.currentThread().getThreadGroup().getParent(),
                () -> {
                    try {
                        job.run();
                    } catch (Throwable fault) {
                        fuse.blow(onFault, fault);
                    }
                    done.give();
                    // To end, a thread needs room in a heap that may be full.
                    while (!exiting.await(LONGEST_DELAY_MILLIS)) {
                        fuse.say();
                    }
                },
                "threadpool-lint-agent-" + name);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    }
}
