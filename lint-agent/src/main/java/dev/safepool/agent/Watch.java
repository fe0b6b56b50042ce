package dev.safepool.agent;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Follows one pool for as long as it lives, and adds what it sees to the pool's {@link Place}. */
final class Watch {
    final Identity pool;
    final Place place;
    final Gauge gauge;

    private final AtomicLong arrivals = new AtomicLong();

    /** The count of arrivals up to which the peak cannot be passed. Submitters race for it, and any one's value holds. */
    private int quietUntil;

    private final Trend trend = new Trend();
    private Reading last = new Reading();
    private long lastMillis = -1;
    private boolean hasEnded;

    Watch(Identity pool, Place place, Gauge gauge) {
        this.pool = pool;
        this.place = place;
        this.gauge = gauge;
    }

    void taskArrived(Object watched) {
        int count = (int) arrivals.incrementAndGet();
        if (count - quietUntil > 0) {
            quietUntil = count + gauge.notePeak(watched, place);
        }
    }

    /** False once there is nothing more to see. */
    boolean look(long nowMillis) {
        Object watched = pool.get();
        if (watched == null) {
            end(null);
            return false;
        }
        Reading reading = gauge.read(watched, true);
        if (reading != null && advance(reading, nowMillis)) {
            place.stalled(gauge.workers(watched));
        }
        return true;
    }

    /** Whether a stall begins with this reading. */
    private synchronized boolean advance(Reading reading, long nowMillis) {
        if (hasEnded) {
            return false;
        }
        place.add(last, reading, lastMillis < 0 ? 0 : nowMillis - lastMillis);
        place.plot(nowMillis, reading.waiting);
        last = reading;
        lastMillis = nowMillis;
        if (!gauge.countsTasks()) {
            return false;
        }
        // A timer joins the backlog long after it has arrived, so there the arrivals tell nothing.
        trend.add(nowMillis, gauge.kind().equals("pool") ? arrivals.get() : 0, reading);
        place.waited(trend.oldestWaitMillis());
        if (!reading.isShutDown) {
            place.trend(pool, trend.growth());
        }
        return trend.beginsStall();
    }

    /** @param reading null if the collector took the pool */
    synchronized void end(@Nullable Reading reading) {
        if (!hasEnded) {
            hasEnded = true;
            place.add(last, reading == null ? last : reading, 0);
            place.release(reading == null ? last : reading);
        }
    }
}
