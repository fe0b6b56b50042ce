package dev.safepool.lint.observed;

import dev.safepool.lint.finding.Measurement;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one JVM recorded of the pools from one place.
 *
 * @param recording the number of that JVM's file
 * @param capacity negative if it is unknown
 */
record RecordedPlace(
        int recording,
        Origin origin,
        boolean isScheduler,
        String type,
        String threadName,
        String policy,
        long core,
        long max,
        long capacity,
        Measurement measured,
        List<List<StackFrame>> stallStacks,
        List<List<StackFrame>> failureStacks,
        List<List<StackFrame>> deathStacks) {

    /** @param calls those that led to the pool, from the innermost */
    record Origin(List<RecordedCall> calls, String main, String bean) {}

    /** @param lines of all such calls in the recording, in order. Together they show how far the code has moved. */
    record RecordedCall(StackFrame caller, StackFrame callee, List<Integer> lines) {}

    /** Counts add up, and of peaks the highest stands. Pools that are left running add up within one JVM alone. */
    static Measurement merged(Collection<RecordedPlace> places) {
        List<Measurement> all = places.stream().map(RecordedPlace::measured).toList();
        Map<Integer, Long> running = places.stream()
                .collect(Collectors.groupingBy(
                        RecordedPlace::recording,
                        Collectors.summingLong(place -> place.measured().leftRunning())));
        return new Measurement(
                sum(all, Measurement::pools),
                Collections.max(running.values()),
                peak(all, Measurement::peakQueue),
                peak(all, Measurement::peakTimers),
                peak(all, Measurement::peakThreads),
                sum(all, Measurement::completed),
                sum(all, Measurement::unfinished),
                sum(all, Measurement::refused),
                sum(all, Measurement::failed),
                sum(all, Measurement::periodicDeaths),
                sum(all, Measurement::stalls),
                peak(all, Measurement::longestWaitMillis),
                sum(all, Measurement::waitMillis),
                sum(all, Measurement::runMillis),
                all.stream()
                        .flatMap(each -> Stream.ofNullable(each.growth()))
                        .max(Comparator.comparingDouble(growth -> growth.arriving() - growth.completing()))
                        .orElse(null),
                Collections.max(all, Comparator.comparingLong(Measurement::peakQueue))
                        .backlog());
    }

    private static long sum(List<Measurement> all, ToLongFunction<Measurement> figure) {
        return all.stream().mapToLong(figure).sum();
    }

    private static long peak(List<Measurement> all, ToLongFunction<Measurement> figure) {
        return all.stream().mapToLong(figure).max().orElse(0);
    }
}
