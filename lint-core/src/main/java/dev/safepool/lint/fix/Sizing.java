package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.Suggestion;
import java.util.List;
import java.util.function.Function;

/** Takes a pool's bounds from what recordings show of it. */
final class Sizing {
    /** Fewer tasks say too little about the load to lower a bound. */
    private static final int TELLING_TASKS = 1_000;

    private static final int LEAST_SLOTS = 1_000;
    private static final int LEAST_THREADS = 32;

    private Sizing() {}

    static Suggestion of(Measurement measured, FixBounds usual, Function<FixBounds, Suggestion> fix) {
        if (measured.growth() != null) {
            return new Suggestion(
                    "give the pool more threads or less work, and then record it again",
                    "",
                    Grade.MANUAL,
                    "no bound fits a backlog that was still growing: "
                            + measured.growth().words(),
                    null,
                    List.of(),
                    List.of());
        }
        boolean isTelling = measured.tasks() >= TELLING_TASKS;
        // A bounded scheduler needs room for the timers that are not yet due.
        long held = measured.peakQueue() + measured.peakTimers();
        return fix.apply(new FixBounds(
                Math.max(twice(held), isTelling ? LEAST_SLOTS : usual.queueCapacity()),
                Math.max(twice(measured.peakThreads()), isTelling ? LEAST_THREADS : usual.maxThreads()),
                usual.maxWait(),
                usual.target(),
                isTelling
                        ? "Measured: up to " + Measurement.count(held, "task") + " queued and "
                                + Measurement.count(measured.peakThreads(), "thread") + ", with "
                                + Measurement.count(measured.completed(), "task") + " run."
                        : ""));
    }

    /** Rounded up to two digits. */
    private static int twice(long peak) {
        long wanted = 2 * Math.min(peak, Integer.MAX_VALUE / 4);
        long unit = 1;
        while (wanted > 100 * unit) {
            unit *= 10;
        }
        return (int) ((wanted + unit - 1) / unit * unit);
    }
}
