package dev.safepool.lint.finding;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What recordings show of the pools from one place, or from several.
 *
 * @param leftRunning the most that one JVM had not shut down
 * @param peakTimers the most tasks that a scheduler held before they were due
 * @param unfinished the tasks that waited or ran at the end
 * @param waitMillis the time that all tasks together have waited
 * @param growth null unless the backlog was still growing
 */
public record Measurement(
        long pools,
        long leftRunning,
        long peakQueue,
        long peakTimers,
        long peakThreads,
        long completed,
        long unfinished,
        long refused,
        long failed,
        long periodicDeaths,
        long stalls,
        long longestWaitMillis,
        long waitMillis,
        long runMillis,
        @Nullable Growth growth,
        Timeline backlog) {

    /** The rates are in tasks a second. */
    public record Growth(double arriving, double completing, long threads) {
        public String words() {
            String rates =
                    String.format(Locale.ROOT, "%,.1f tasks came and %,.1f ended each second", arriving, completing);
            return completing == 0
                    ? rates
                    : rates + ", which takes " + count((long) Math.ceil(threads * arriving / completing), "thread")
                            + " in place of " + threads;
        }
    }

    /** The highest backlog in each stretch of a run. */
    public record Timeline(long stepMillis, List<Integer> peaks) {}

    public long tasks() {
        return completed + unfinished;
    }

    /** One line for a reader, without the figures that show nothing. */
    public String words() {
        List<String> parts = new ArrayList<>();
        parts.add((peakQueue == 0 ? "no task" : "up to " + count(peakQueue, "task")) + " waiting"
                + (growth == null ? "" : " and still growing"));
        if (longestWaitMillis > 0) {
            parts.add("a wait of " + time((double) longestWaitMillis));
        }
        parts.add(count(peakThreads, "thread"));
        parts.add(count(completed, "task") + " run"
                + (completed == 0 || runMillis == 0
                        ? ""
                        : " (mean wait " + time((double) waitMillis / tasks()) + ", mean run "
                                + time((double) runMillis / completed) + ")"));
        add(parts, refused, "task", " refused");
        add(parts, failed, "task", " failed");
        add(parts, periodicDeaths, "periodic task", " died");
        add(parts, stalls, "stall", "");
        if (pools > 1) {
            parts.add(count(pools, "pool") + " made");
            add(parts, leftRunning, "pool", " left running");
        }
        return String.join(", ", parts);
    }

    private static void add(List<String> parts, long number, String noun, String fate) {
        if (number > 0) {
            parts.add(count(number, noun) + fate);
        }
    }

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String time(double millis) {
        return String.format(
                Locale.ROOT,
                millis < 10 ? "%.2f ms" : millis < 1000 ? "%.0f ms" : "%,.1f s",
                millis < 1000 ? millis : millis / 1000);
    }
}
