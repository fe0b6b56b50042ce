package dev.safepool.agent;

import java.lang.ref.SoftReference;

/**
 * Tells, without allocating, whether the heap has room. In a full one the agent must do nothing: a class that fails to
 * load there makes the JVM print, and one that fails to initialize is lost to the application too.
 */
final class Headroom {
    private static final long ENOUGH_BYTES = 4 << 20;

    /** The collector clears it before it gives up. */
    private SoftReference<Object> canary = new SoftReference<>(null);

    synchronized boolean isThere() {
        Runtime heap = Runtime.getRuntime();
        if (canary.get() == null
                && heap.maxMemory() - heap.totalMemory() + heap.freeMemory()
                        > Math.max(ENOUGH_BYTES, heap.maxMemory() / 32)) {
            canary = new SoftReference<>(new byte[1024]);
        }
        return canary.get() != null;
    }
}
