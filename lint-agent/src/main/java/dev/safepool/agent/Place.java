package dev.safepool.agent;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that is recorded of the pools of one {@link Origin}. Its size does not depend on their number, or on their tasks. */
final class Place {
    private static final int MAX_STACKS = 16;

    /** A stack is dear, so after this many failures only one in as many is looked at. */
    private static final int FAILURES_ALL_READ = 100;

    final AtomicLong pools = new AtomicLong();
    final AtomicInteger peakQueue = new AtomicInteger();
    final AtomicInteger peakTimers = new AtomicInteger();
    final AtomicLong refused = new AtomicLong();
    final AtomicLong failed = new AtomicLong();

    private final Origin origin;
    private final String kind;
    private final String type;
    private final Timeline backlog = new Timeline();
    private final Set<List<String>> stallStacks = new LinkedHashSet<>();
    private final Set<List<String>> failureStacks = new LinkedHashSet<>();
    private final Set<List<String>> deathStacks = new LinkedHashSet<>();
    private volatile String threadName = "";
    private Reading settings = new Reading();
    private int capacity = Reading.UNKNOWN;
    private long leftRunning;

    private int peakThreads;
    private int plottedPeak;
    private long completed;
    private long unfinished;
    private long periodicDeaths;
    private long stalls;
    private long longestWaitMillis;
    private long waitMillis;
    private long runMillis;
    private Trend.@Nullable Growth growth;
    private @Nullable Identity growingPool;

    Place(Origin origin, String kind, String type) {
        this.origin = origin;
        this.kind = kind;
        this.type = type;
    }

    void noteThread(String name) {
        if (threadName.isEmpty() && !name.isEmpty()) {
            threadName = name.replaceFirst("\\d+$", "");
        }
    }

    /** Adds what one pool did between two readings. The tasks that wait or run, summed over time, give their times. */
    synchronized void add(Reading before, Reading now, long millis) {
        settings = now;
        capacity = Math.max(capacity, now.capacity);
        noteThread(now.threadName);
        leftRunning += running(now) - running(before);
        peakQueue.accumulateAndGet(Math.max(now.waiting, now.peakWaiting), Math::max);
        peakTimers.accumulateAndGet(now.timers, Math::max);
        peakThreads = Math.max(peakThreads, now.peakThreads);
        completed += now.completed - before.completed;
        unfinished += now.waiting + now.busy - before.waiting - before.busy;
        refused.addAndGet(now.refused - before.refused);
        failed.addAndGet(now.failed - before.failed);
        waitMillis += now.waiting * millis;
        runMillis += now.busy * millis;
    }

    synchronized void release(Reading last) {
        leftRunning -= running(last);
    }

    private static int running(Reading pool) {
        return !pool.isShutDown && pool.threads > 0 ? 1 : 0;
    }

    /** A peak between two readings belongs in the plot too. */
    synchronized void plot(long millis, int waiting) {
        int peak = peakQueue.get();
        backlog.note(millis, peak > plottedPeak ? peak : waiting);
        plottedPeak = peak;
    }

    synchronized void waited(long millis) {
        longestWaitMillis = Math.max(longestWaitMillis, millis);
    }

    /** A calm pool does not speak for one beside it that grows. */
    synchronized void trend(Identity pool, Trend.@Nullable Growth now) {
        if (now != null || pool.equals(growingPool)) {
            growth = now;
            growingPool = now == null ? null : pool;
        }
    }

    void futureFailed(boolean wasPeriodic, Throwable failure) {
        long count = failed.incrementAndGet();
        if (wasPeriodic || count <= FAILURES_ALL_READ || count % FAILURES_ALL_READ == 0) {
            List<String> stack = Stacks.bottom(failure);
            synchronized (this) {
                periodicDeaths += wasPeriodic ? 1 : 0;
                keep(wasPeriodic ? deathStacks : failureStacks, stack);
            }
        }
    }

    void stalled(List<Thread> workers) {
        List<List<String>> stacks = workers.stream()
                .limit(MAX_STACKS)
                .map(worker -> Stacks.top(worker.getStackTrace()))
                .collect(Collectors.toList());
        synchronized (this) {
            stalls++;
            stacks.forEach(stack -> keep(stallStacks, stack));
        }
    }

    private static void keep(Set<List<String>> stacks, List<String> stack) {
        if (stacks.size() < MAX_STACKS) {
            stacks.add(stack);
        }
    }

    /** The writer must not block, since the application's threads may wait for this place. */
    synchronized void write(JsonWriter json) throws IOException {
        json.beginObject().name("kind").value(kind).name("type").value(type);
        writeStack(json.name("frames"), origin.frames);
        json.name("main").value(origin.main).name("bean").value(origin.bean);
        json.name("threadName").value(threadName).name("policy").value(settings.policy);
        json.name("core")
                .value(settings.core)
                .name("max")
                .value(settings.max)
                .name("capacity")
                .value(capacity);
        json.name("pools").value(pools.get()).name("leftRunning").value(leftRunning);
        json.name("peakQueue").value(peakQueue.get()).name("peakTimers").value(peakTimers.get());
        json.name("peakThreads").value(peakThreads).name("completed").value(completed);
        json.name("unfinished").value(unfinished);
        json.name("refused").value(refused.get()).name("failed").value(failed.get());
        json.name("periodicDeaths").value(periodicDeaths).name("stalls").value(stalls);
        json.name("longestWaitMillis").value(longestWaitMillis);
        json.name("waitMillis").value(waitMillis).name("runMillis").value(runMillis);
        if (growth != null) {
            json.name("growth").beginObject().name("arriving").value(growth.arriving);
            json.name("completing")
                    .value(growth.completing)
                    .name("threads")
                    .value(growth.threads)
                    .endObject();
        }
        backlog.write(json.name("backlog"));
        writeStacks(json.name("stallStacks"), stallStacks);
        writeStacks(json.name("failureStacks"), failureStacks);
        writeStacks(json.name("deathStacks"), deathStacks);
        json.endObject();
    }

    private static void writeStacks(JsonWriter json, Set<List<String>> stacks) throws IOException {
        json.beginArray();
        for (List<String> stack : stacks) {
            writeStack(json, stack);
        }
        json.endArray();
    }

    private static void writeStack(JsonWriter json, List<String> frames) throws IOException {
        json.beginArray();
        for (String frame : frames) {
            json.value(frame);
        }
        json.endArray();
    }
}
