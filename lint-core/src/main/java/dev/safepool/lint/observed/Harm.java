package dev.safepool.lint.observed;

import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.RuleId;

/** What a recording must show to confirm each rule. */
final class Harm {
    private static final int WAITING_TASKS = 1_000;
    private static final int WAIT_MILLIS = 10_000;
    private static final int THREADS = 200;
    private static final int POOLS_LEFT_RUNNING = 10;

    private Harm() {}

    static boolean shows(RuleId rule, Measurement measured) {
        return switch (rule) {
            case UNBOUNDED_QUEUE, UNBOUNDED_SCHEDULER, UNREACHABLE_MAX_THREADS ->
                measured.peakQueue() >= WAITING_TASKS || measured.longestWaitMillis() >= WAIT_MILLIS;
            case UNBOUNDED_THREADS -> measured.peakThreads() >= THREADS;
            case LEAKED_POOL, UNCLOSED_POOL -> measured.leftRunning() >= POOLS_LEFT_RUNNING;
            case SELF_DEADLOCK -> measured.stalls() > 0;
            case UNGUARDED_PERIODIC_TASK -> measured.periodicDeaths() > 0;
            case SILENT_REJECTION -> measured.refused() > 0;
            case IGNORED_FUTURE -> measured.failed() > 0;
            default -> false;
        };
    }
}
