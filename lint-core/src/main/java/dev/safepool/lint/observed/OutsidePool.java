package dev.safepool.lint.observed;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Node;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pools of one place that only recordings show, such as those made in a jar or in Kotlin.
 *
 * @param nearest the innermost checked code on the way to it, if there is any
 * @param span that code, or else the build file
 */
public record OutsidePool(
        String maker, @Nullable Node nearest, Span span, PoolSummary row, Map<RuleId, String> faults) {

    static OutsidePool of(String maker, @Nullable Node nearest, Span span, List<RecordedPlace> places) {
        Measurement measured = RecordedPlace.merged(places);
        RecordedPlace worst = Collections.max(
                places,
                Comparator.comparingLong(
                        place -> place.measured().peakQueue() + place.measured().peakThreads()));
        boolean queuesAll = worst.capacity() >= PoolQueue.VAST;
        Map<RuleId, String> faults = new EnumMap<>(RuleId.class);
        if (queuesAll) {
            faults.put(
                    worst.isScheduler() ? RuleId.UNBOUNDED_SCHEDULER : RuleId.UNBOUNDED_QUEUE,
                    "queues tasks without limit");
        } else if (worst.max() >= PoolQueue.VAST) {
            faults.put(RuleId.UNBOUNDED_THREADS, "starts threads without limit");
        }
        if (worst.policy().startsWith("java.util.concurrent.ThreadPoolExecutor$Discard")) {
            faults.put(RuleId.SILENT_REJECTION, "drops tasks in silence");
        }
        faults.put(RuleId.LEAKED_POOL, "is made again and again, and left running");
        faults.put(RuleId.UNGUARDED_PERIODIC_TASK, "had a periodic task that an exception ended for good");
        faults.keySet().removeIf(rule -> !Harm.shows(rule, measured));
        long most = queuesAll ? Math.max(1, worst.core()) : worst.max();
        PoolSummary row = new PoolSummary(
                maker,
                span,
                simpleName(worst.type()),
                most >= PoolQueue.VAST
                        ? "unlimited"
                        : most == worst.core() ? Long.toString(most) : worst.core() + " to " + most,
                worst.capacity() < 0
                        ? null
                        : queuesAll ? "unbounded" : worst.capacity() == 0 ? "hand-off" : "capacity " + worst.capacity(),
                worst.policy().isEmpty() ? null : simpleName(worst.policy()),
                "code that is not checked",
                "is seen only in recordings",
                LoadLevel.UNKNOWN,
                worst.threadName().isEmpty() ? null : worst.threadName(),
                List.of(),
                measured);
        return new OutsidePool(maker, nearest, span, row, faults);
    }

    static String simpleName(String binaryName) {
        return binaryName
                .substring(binaryName.lastIndexOf('.') + 1)
                .replaceFirst("\\$\\$.*", "")
                .replace('$', '.');
    }
}
