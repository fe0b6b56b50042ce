package dev.safepool.agent;

import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Knows every live pool and every place, and passes each event on to the one that it concerns. */
final class Recorder {
    private static final int MAX_PLACES = 2_000;
    private static final String SPRING_EXECUTOR = Probes.SPRING_EXECUTOR.replace('/', '.');
    private static final ThreadLocal<Watch> OF_WORKER = new ThreadLocal<>();
    private static final ThreadLocal<Origin> STARTING_OWNER = new ThreadLocal<>();

    private final ConcurrentMap<Origin, Place> places = new ConcurrentHashMap<>();
    private final AtomicLong omitted = new AtomicLong();
    private final ConcurrentMap<Identity, Watch> watches = new ConcurrentHashMap<>();

    /** Spares most tasks the map. A race only costs a miss. */
    private final @Nullable Watch[] recent = new Watch[256];

    private final ConcurrentMap<Identity, Origin> owners = new ConcurrentHashMap<>();

    void on(Event event, Object subject, @Nullable Object detail) {
        if (event == Event.TASK_ARRIVED) {
            Watch watch = watchOf(subject);
            if (watch != null) {
                watch.taskArrived(subject);
            }
        } else {
            onRare(event, subject, detail);
        }
    }

    /** Apart from {@link #on}, so that the compiler can inline what every task passes. */
    private void onRare(Event event, Object subject, @Nullable Object detail) {
        if (event == Event.POOL_MADE) {
            poolMade(subject);
        } else if (event == Event.OWNER_MADE) {
            owners.put(new Identity(subject), Origin.of(new Throwable().getStackTrace()));
        } else if (event == Event.OWNER_STARTS) {
            Origin origin = owners.get(new Identity(subject));
            STARTING_OWNER.set(origin == null || detail == null ? origin : origin.inBean((String) detail));
        } else {
            Watch watch = event == Event.FUTURE_FAILED ? OF_WORKER.get() : watchOf(subject);
            if (watch != null && watch.gauge.reliesOnEvents()) {
                tell(watch, event, subject, detail);
            }
        }
    }

    private void tell(Watch watch, Event event, Object subject, @Nullable Object detail) {
        if (event == Event.TASK_REFUSED) {
            watch.place.refused.incrementAndGet();
        } else if (event == Event.WORKER_STARTED) {
            OF_WORKER.set(watch);
            watch.place.noteThread(Thread.currentThread().getName());
        } else if (event == Event.WORKER_ENDED) {
            OF_WORKER.remove();
            watch.place.failed.addAndGet(Objects.equals(detail, true) ? 1 : 0);
        } else if (event == Event.FUTURE_FAILED && detail != null && !JdkGauge.wasStopped(subject, watch.pool.get())) {
            watch.place.futureFailed(JdkGauge.isPeriodic(subject), (Throwable) detail);
        } else if (event == Event.POOL_TERMINATED) {
            watches.remove(watch.pool);
            watch.end(watch.gauge.read(subject, false));
        }
    }

    private void poolMade(Object pool) {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        Origin owner = STARTING_OWNER.get();
        STARTING_OWNER.remove();
        boolean isOwned = owner != null
                && Arrays.stream(stack).anyMatch(frame -> frame.getClassName().equals(SPRING_EXECUTOR));
        Origin origin = owner != null && isOwned ? owner : Origin.of(stack);
        if (places.size() >= MAX_PLACES && !places.containsKey(origin)) {
            omitted.incrementAndGet();
            return;
        }
        Gauge gauge = Gauge.of(pool);
        Place place = places.computeIfAbsent(
                origin, key -> new Place(origin, gauge.kind(), pool.getClass().getName()));
        place.pools.incrementAndGet();
        Watch watch = new Watch(new Identity(pool), place, gauge);
        watches.put(watch.pool, watch);
    }

    private @Nullable Watch watchOf(Object pool) {
        int slot = System.identityHashCode(pool) & (recent.length - 1);
        Watch watch = recent[slot];
        if (watch == null || watch.pool.get() != pool) {
            watch = watches.get(new Identity(pool));
            recent[slot] = watch;
        }
        return watch;
    }

    /** Reads every pool, and forgets what the collector has taken. */
    void look(long nowMillis) {
        watches.values().removeIf(watch -> !watch.look(nowMillis));
        owners.keySet().removeIf(owner -> owner.get() == null);
    }

    Collection<Place> places() {
        return places.values();
    }

    /** The pools that were made after the limit of places was reached. */
    long omitted() {
        return omitted.get();
    }
}
