package dev.safepool.lint.command;

import dev.safepool.lint.launch.AnalysisJvm;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Ends a JVM that the launcher or a build has started, once that is gone. A process that is killed cannot stop its child. */
public final class ParentProcess {

    /** {@code ProcessHandle.onExit} looks only every few seconds, in which many files could be rewritten. */
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private static final int STOPPED = 2;

    private ParentProcess() {}

    public static void exitWithIt() {
        String given = System.getenv(AnalysisJvm.PARENT);
        if (given == null) {
            return;
        }
        // A dead parent counts as alive until it is reaped, but its child is handed to another at once.
        Optional<ProcessHandle> adopter = ProcessHandle.current().parent();
        Optional<ProcessHandle> parent = ProcessHandle.of(Long.parseLong(given));
        Thread watch = new Thread(
                () -> {
                    while (parent.filter(ProcessHandle::isAlive).isPresent()
                            && ProcessHandle.current().parent().equals(adopter)) {
                        LockSupport.parkNanos(PAUSE_NANOS);
                    }
                    System.exit(STOPPED);
                },
                "threadpool-lint-parent");
        watch.setDaemon(true);
        watch.start();
    }
}
